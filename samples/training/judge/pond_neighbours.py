h, w = map(int, input().split())
g = [input() for _ in range(h)]
cnt = 0
for y in range(h):
    for x in range(w):
        if g[y][x] == 'o':
            if x + 1 < w and g[y][x + 1] == 'o':
                cnt += 1
            if y + 1 < h and g[y + 1][x] == 'o':
                cnt += 1
print(cnt)
