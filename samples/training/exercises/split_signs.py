def signs(nums):
    neg, pos = [], []
    for n in nums:
        if n < 0:
            neg.append(n)
        else:
            pos.append(n)
    return neg, pos

a, b = signs(map(int, input().split()))
print(len(a), sum(b), max(b) if b else 0)
