def count(birds):
    seen = {}
    for b in birds:
        if b in seen:
            seen[b] += 1
        else:
            seen[b] = 1
    return seen

def main():
    birds = []
    while True:
        try:
            line = input()
        except EOFError:
            break
        birds.append(line.strip().lower())
    result = count(birds)
    for name in sorted(result):
        print(f"{name:<10}{result[name]:2d}")

main()
