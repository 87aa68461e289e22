import math
a, b = map(float, input().split())
k = int(input())
l = math.sqrt(a**2 + b**2)
print(round(l, 2))
print(math.ceil(k * (l + 1)))
