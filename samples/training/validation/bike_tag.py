def main():
    tag = input("Bike tag: ").strip().upper()
    if tag_ok(tag):
        print("Registered", tag)
    else:
        print("Bad tag")


def tag_ok(tag):
    if len(tag) != 6:
        return False
    if tag[0] not in "NESW":
        return False
    if not tag[1:5].isdigit():
        return False
    # last one is the frame size
    return tag[5] in ["S", "M", "L"]


main()
