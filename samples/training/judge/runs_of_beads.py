from itertools import groupby
s = input()
parts = []
for k, g in groupby(s):
    size = len(list(g))
    parts.append(k + str(size))
print(*parts)
print(max(parts, key=lambda p: int(p[1:])))
