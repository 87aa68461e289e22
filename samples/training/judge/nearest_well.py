import math
x0, y0 = map(int, input().split())
n = int(input())
wells = [tuple(map(int, input().split())) for i in range(n)]
bestd = math.inf
for x, y in wells:
    d = math.hypot(x - x0, y - y0)
    if d < bestd:
        bestd = d
print('%.3f' % bestd)
