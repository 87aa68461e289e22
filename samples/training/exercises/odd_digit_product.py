def oddprod(n):
    p = 1
    for d in str(n):
        if int(d) % 2 == 1:
            p = p * int(d)
    return p

n = abs(int(input()))
print(oddprod(n) % 100)
