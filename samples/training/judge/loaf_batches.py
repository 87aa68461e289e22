t = int(input())
for _ in range(t):
    flour, per = map(int, input().split())
    if per == 0:
        print(-1)
        continue
    k = flour // per
    print('o' * k, flour % per)
