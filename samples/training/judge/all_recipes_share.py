n = int(input())
common = set(input().split(', '))
for i in range(n - 1):
    cur = set(input().split(', '))
    common &= cur
lst = sorted(common)
if len(lst) > 0:
    print(lst[0], len(lst))
else:
    print('-')
