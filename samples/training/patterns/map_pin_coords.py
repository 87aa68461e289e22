import re

def main():
    pin = input("Pin: ")
    lat, lon = coords(pin)
    print(side(lat, "N", "S") + " " + side(lon, "E", "W"))

def coords(p):
    if m := re.search(r"\((-?\d+\.?\d*), ?(-?\d+\.?\d*)\)", p):
        return float(m.group(1)), float(m.group(2))
    raise ValueError("no coordinates")

def side(v, plus, minus):
    if v >= 0:
        return f"{v:.1f}{plus}"
    elif v < 0:
        return f"{abs(v):.1f}{minus}"

if __name__ == "__main__":
    main()
