def main():
    size = int(input("Stickers in the album: "))
    owned = [int(n) for n in input("You have: ").split()]
    missing = []
    swaps = []
    for n in range(1, size + 1):
        if n not in owned:
            missing.append(n)
        elif owned.count(n) > 1:
            swaps.append(n)
    show("Need", missing)
    show("Swaps", swaps)


def show(title, numbers):
    if numbers:
        print(title + ":", ", ".join(map(str, numbers)))
    else:
        print(title + ": none")


main()
