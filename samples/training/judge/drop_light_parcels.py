p = list(map(int, input().split()))
low = int(input())
i = 0
while i < len(p):
    if p[i] < low:
        p.pop(i)
    else:
        i += 1
if p:
    print(*p)
    print(p[-1] - p[0])
else:
    print('none')
