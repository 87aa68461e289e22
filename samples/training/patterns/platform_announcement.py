import re

def main():
    s = input("Board: ").strip()
    town, h, m, plat = decode(s)
    if h >= 12:
        part = "afternoon"
    else:
        part = "morning"
    print(f"{town}: {h:02}.{m:02} in the {part}, platform {plat.upper()}")

def decode(s):
    x = re.search(r"^(\d{1,2}):(\d\d) ([A-Za-z ]+) P(\d+[ab]?)$", s)
    if not x:
        raise ValueError("Invalid board")
    h = int(x.group(1))
    m = int(x.group(2))
    if not (0 <= h <= 23 and 0 <= m <= 59):
        raise ValueError("Invalid time")
    return x.group(3), h, m, x.group(4)

main()
