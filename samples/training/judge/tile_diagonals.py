n = int(input())
m = [list(map(int, input().split())) for _ in range(n)]
d1 = d2 = 0
for i in range(n):
    d1 += m[i][i]
    d2 += m[i][n - 1 - i]
print(d1, d2, max(d1, d2), sep="\n")
