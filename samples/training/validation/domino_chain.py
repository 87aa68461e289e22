def joins(tiles):
    for i in range(1, len(tiles)):
        left = tiles[i - 1].split(":")[1]
        right = tiles[i].split(":")[0]
        if left != right:
            return False
    return True


def main():
    tiles = input("Tiles: ").split()
    if len(tiles) == 0:
        print("Nothing played")
    elif not joins(tiles):
        print("Broken chain")
    elif tiles[0][0] == tiles[-1][-1]:
        print("A full loop")
    else:
        print("Good chain")


if __name__ == "__main__":
    main()
