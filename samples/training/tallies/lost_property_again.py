def main():
    box = []
    while True:
        try:
            box.append(input().lower().strip())
        except EOFError:
            break
    show(box)

def show(lst):
    for thing in sorted(set(lst)):
        print(thing + ":", lst.count(thing))
    print(len(lst), "things in all")

main()
