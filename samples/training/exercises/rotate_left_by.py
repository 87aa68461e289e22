def rot(lst, k):
    if len(lst) == 0:
        return lst
    k = k % len(lst)
    return lst[k:] + lst[:k]

items = input().split()
print(*rot(items, int(input())))
