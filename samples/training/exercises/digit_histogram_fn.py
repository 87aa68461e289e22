def hist(n):
    counts = [0] * 10
    while n > 0:
        counts[n % 10] += 1
        n //= 10
    return counts

c = hist(int(input()))
print(c.index(max(c)), max(c))
