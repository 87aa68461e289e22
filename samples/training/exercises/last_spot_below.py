def last_below(lst, limit):
    for i in range(len(lst) - 1, -1, -1):
        if lst[i] < limit:
            return i
    return -1

nums = [int(x) for x in input().split()]
print(last_below(nums, int(input())) + 1)
