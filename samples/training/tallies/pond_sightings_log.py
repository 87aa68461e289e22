seen = {}

while True:
    try:
        line = input().strip()
        animal, n = line.split()
        n = int(n)
    except ValueError:
        continue
    except EOFError:
        break
    if animal in seen:
        seen[animal] += n
    else:
        seen[animal] = n

for a, n in sorted(seen.items()):
    print(n, a.upper())
print("total", sum(seen.values()))
