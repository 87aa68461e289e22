def mysort(nums):
    result = []
    while len(nums) > 0:
        small = min(nums)
        result.append(small)
        nums.remove(small)
    return result

s = mysort([float(x) for x in input().split()])
print(s[:2], s[-1])
