import itertools
n, q = map(int, input().split())
use = list(map(int, input().split()))
pre = [0] + list(itertools.accumulate(use))
while q > 0:
    l, r = map(int, input().split())
    print(pre[r] - pre[l - 1])
    q -= 1
