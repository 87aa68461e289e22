def walk(steps):
    height = 0
    top = 0
    for s in steps:
        if s == "U":
            height += 10
        elif s == "D":
            height -= 10
        if height > top:
            top = height
    return height, top


def main():
    end, top = walk(input("Steps: ").upper())
    print(f"Highest point {top} m")
    if end == 0:
        print("Back where you began")
    else:
        where = "above" if end > 0 else "below"
        print(f"{abs(end)} m {where} the start")


main()
