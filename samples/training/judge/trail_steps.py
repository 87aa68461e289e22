moves = {'N': (0, 1), 'S': (0, -1), 'E': (1, 0), 'W': (-1, 0)}
pos = [0, 0]
for tok in input().split():
    dx, dy = moves[tok[0].upper()]
    k = int(tok[1:])
    pos[0] += dx * k
    pos[1] += dy * k
print(*pos, sep=';')
