def bestwin(a, k):
    sums = []
    for i in range(len(a) - k + 1):
        sums.append(sum(a[i:i + k]))
    if not sums:
        return None
    return max(sums)

a = list(map(int, input().split()))
print(bestwin(a, int(input())))
