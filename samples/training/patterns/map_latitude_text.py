import re

def main():
    lat = to_number(input("Latitude: "))
    if lat is None:
        print("Invalid")
    elif lat == 0:
        print("Equator")
    else:
        print(lat)

def to_number(s):
    if m := re.fullmatch(r"(\d{1,2}(?:\.\d+)?) ?([NS])", s.strip().upper()):
        deg = float(m.group(1))
        if deg > 90:
            return None
        if m.group(2) == "S":
            deg = -deg
        return deg
    return None

main()
