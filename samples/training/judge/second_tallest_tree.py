input()
h = sorted(set(map(int, input().split())), reverse=True)
if len(h) < 2:
    print('NO')
else:
    print(h[1], h[0] - h[1])
