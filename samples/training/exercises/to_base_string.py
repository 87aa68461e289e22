def tobase(n, b):
    sym = "0123456789ABCDEF"
    if n < b:
        return sym[n]
    return tobase(n // b, b) + sym[n % b]

n, b = map(int, input().split())
print(tobase(n, b))
