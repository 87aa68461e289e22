r, c = map(int, input().split())
hall = [['.'] * c for _ in range(r)]
while (s := input()) != 'show':
    a, b = map(int, s.split(','))
    if 1 <= a <= r and 1 <= b <= c:
        hall[a-1][b-1] = 'X'
    else:
        print('no seat')
for row in hall:
    print(*row, sep='')
