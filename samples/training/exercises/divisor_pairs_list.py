def pairs(n):
    out = []
    for d in range(1, int(n ** 0.5) + 1):
        if n % d == 0:
            out.append((d, n // d))
    return out

for a, b in pairs(int(input())):
    print(a, 'x', b)
