def nozeros(a):
    removed = 0
    for i in range(len(a) - 1, -1, -1):
        if a[i] == 0:
            del a[i]
            removed += 1
    return a, removed

l, k = nozeros(list(map(int, input().split())))
print(k, l)
