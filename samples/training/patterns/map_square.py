import re


def locate(ref):
    if found := re.search(r"^([A-H])-?(1[0-2]|[1-9])$", ref):
        column = ord(found.group(1)) - ord("A") + 1
        row = int(found.group(2))
        return f"{column * 500} m east, {row * 500} m north"
    return "Off the map"


def main():
    print(locate(input("Square: ").strip().upper()))


if __name__ == "__main__":
    main()
