box = {}

while True:
    try:
        item = input("Found: ").strip().lower()
    except EOFError:
        print()
        break
    if item == "":
        continue
    colour, kind = item.split(" ", 1)
    if kind not in box:
        box[kind] = []
    box[kind].append(colour)

for kind in sorted(box):
    print(kind + ":", ", ".join(box[kind]))
