def spread(t):
    if len(t) == 0:
        return 0, 0
    lo = hi = t[0]
    for v in t:
        if v < lo:
            lo = v
        elif v > hi:
            hi = v
    return lo, hi

a, b = spread(tuple(map(int, input().split())))
print(b - a)
