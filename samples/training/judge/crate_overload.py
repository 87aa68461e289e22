n = int(input())
w = list(map(int, input().split()))
lim = int(input())
c = 0
for i in range(n):
    if w[i] > lim:
        c += 1
print(c)
