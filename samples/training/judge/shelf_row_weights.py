r, c = map(int, input().split())
a = []
for i in range(r):
    a.append([int(x) for x in input().split()])
for j in range(c):
    s = 0
    for i in range(r):
        s += a[i][j]
    print(s, end=' ')
