def floor_of(arr, x):
    lo, hi = 0, len(arr) - 1
    ans = None
    while lo <= hi:
        mid = (lo + hi) // 2
        if arr[mid] <= x:
            ans = arr[mid]
            lo = mid + 1
        else:
            hi = mid - 1
    return ans

arr = sorted(map(int, input().split()))
print(floor_of(arr, int(input())))
