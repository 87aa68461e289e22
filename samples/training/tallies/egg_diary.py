def main():
    eggs = {}
    try:
        while True:
            line = input("Hen and eggs: ")
            hen, count = line.split()
            hen = hen.capitalize()
            eggs[hen] = eggs.get(hen, 0) + int(count)
    except EOFError:
        print()

    for hen in sorted(eggs, key=eggs.get, reverse=True):
        print(f"{hen:<8}{eggs[hen]:>3}")
    print("Full boxes:", sum(eggs.values()) // 6)


main()
