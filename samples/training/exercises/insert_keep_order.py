def put(lst, x):
    i = 0
    while i < len(lst) and lst[i] < x:
        i += 1
    lst.insert(i, x)
    return lst

a = list(map(int, input().split()))
print(*put(a, int(input())))
