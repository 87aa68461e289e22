def closest(lst, target):
    bi = 0
    for i, v in enumerate(lst):
        if abs(v - target) < abs(lst[bi] - target):
            bi = i
    return lst[bi]

vals = [int(v) for v in input().split(',')]
print(closest(vals, int(input())))
