from math import gcd


def parse(size):
    width, _, height = size.lower().partition("x")
    return int(width), int(height)


def main():
    try:
        w, h = parse(input("Resolution: "))
    except ValueError:
        print("Like 800x600, please")
        return
    common = gcd(w, h)
    shape = "square"
    if w > h:
        shape = "landscape"
    elif w < h:
        shape = "portrait"
    print(f"{w // common}:{h // common} {shape}")


main()
