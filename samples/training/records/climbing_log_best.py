climbs = [
    {"route": "Slab", "grade": 4, "tries": 1},
    {"route": "Roof", "grade": 7, "tries": 9},
    {"route": "Crack", "grade": 5, "tries": 3},
]

def find(name):
    for c in climbs:
        if c["route"].lower() == name.lower():
            return c
    return None

def main():
    name = input("Route: ")
    extra = int(input("Tries today: "))
    c = find(name)
    if not c:
        c = {"route": name, "grade": 0, "tries": 0}
        climbs.append(c)
    c["tries"] += extra
    worst = max(climbs, key=lambda r: r["tries"])
    print("Project:", worst["route"], worst["tries"])

main()
