album = set(map(int, input().split()))
for _ in range(int(input())):
    op, num = input().split()
    num = int(num)
    if op == 'buy':
        album.add(num)
    else:
        album.discard(num)
print(' '.join(map(str, sorted(album))))
