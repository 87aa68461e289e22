n, ch = input().split()
n = int(n)
for i in range(1, n // 2 + 2):
    print(' ' * (n - i) + ch * (2 * i - 1))
print(*range(1, n + 1), sep='')
