tx = 2
ty = 4
dug = []
while True:
    pos = input("Dig at: ").split(",")
    if len(pos) != 2:
        print("x,y please")
        continue
    x = int(pos[0])
    y = int(pos[1])
    if x < 1 or x > 5 or y < 1 or y > 5:
        print("That's the sea")
        continue
    if (x, y) in dug:
        print("Already dug")
        continue
    dug.append((x, y))
    if x == tx and y == ty:
        break
    elif x == tx or y == ty:
        print("Warm")
    else:
        print("Cold")
print("Gold after", len(dug), "holes")
