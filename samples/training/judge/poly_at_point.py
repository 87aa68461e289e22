coef = list(map(int, input().split()))
xs = map(int, input().split())
f = lambda x: sum(c * x ** i for i, c in enumerate(coef))
print(*map(f, xs), sep=' ')
