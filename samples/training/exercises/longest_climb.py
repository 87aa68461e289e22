def climb(h):
    best = cur = 1
    for i in range(len(h) - 1):
        if h[i + 1] > h[i]:
            cur += 1
        else:
            cur = 1
        best = max(best, cur)
    return best

print("steps:", climb(list(map(int, input().split()))))
