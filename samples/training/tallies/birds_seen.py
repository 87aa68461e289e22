birds = {}
while True:
    try:
        b = input().strip().title()
        if b in birds:
            birds[b] += 1
        else:
            birds[b] = 1
    except EOFError:
        break

for b in sorted(birds):
    print(f"{b} x{birds[b]}")
