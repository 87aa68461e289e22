names = []
while True:
    try:
        n = input().title()
    except EOFError:
        break
    if n not in names:
        names.append(n)
names.sort()
i = 1
for n in names:
    print(i, n, sep=". ")
    i += 1
