import math

def leg(a, b):
    x1, y1 = a
    x2, y2 = b
    return math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2)

def point(txt):
    x, y = txt.strip("()").split(",")
    return (float(x), float(y))

def main():
    pts = [(0, 0)]  # car park
    for t in input("Waypoints: ").split():
        pts.append(point(t))
    legs = []
    for i in range(len(pts) - 1):
        legs.append(leg(pts[i], pts[i + 1]))
    km = sum(legs)
    print(f"{km:.2f} km, longest {max(legs, default=0):.1f}")
    print("snacks: " + "*" * math.ceil(km / 3))

main()
