n = int(input())
a = list(map(int, input().split()))
m = int(input())
b = list(map(int, input().split()))
out = []
for i in range(min(n, m)):
    out.append(a[i] + b[i])
# print(a, b)
print(*out)
