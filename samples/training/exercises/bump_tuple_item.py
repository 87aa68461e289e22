def bump(t, pos, by):
    tmp = list(t)
    if 0 <= pos < len(tmp):
        tmp[pos] += by
    return tuple(tmp)

t = tuple(int(v) for v in input().split())
print(bump(t, int(input()), 10))
