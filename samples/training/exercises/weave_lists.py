def weave(a, b):
    res = []
    i = 0
    while i < len(a) and i < len(b):
        res.append(a[i])
        res.append(b[i])
        i += 1
    res.extend(a[i:] + b[i:])
    return res

print(*weave(input().split(), input().split()))
