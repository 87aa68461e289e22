import re

def understand(cmd):
    m = re.fullmatch(r"set (\w+) to (\d+)( ?f)?", cmd)
    if not m:
        raise ValueError(cmd)
    room = m.group(1)
    deg = int(m.group(2))
    unit = m.group(3)
    if unit and unit.strip() == "f":
        deg = (deg - 32) * 5 / 9
    return room, deg

def main():
    house = {}
    for c in input("Commands: ").lower().split(";"):
        room, deg = understand(c.strip())
        house[room] = deg
    for r in sorted(house.keys()):
        print(f"{r}: {house[r]:.1f}")

main()
