plants = [
    {"name": "fern", "days": 3},
    {"name": "cactus", "days": 21},
    {"name": "ivy", "days": 7},
]

def find(name):
    for p in plants:
        if p["name"] == name:
            return p
    return None

plant = find(input("Plant: ").lower())
if plant is None:
    print("Never heard of it")
else:
    ago = input("Days since water: ")
    left = plant["days"] - int(ago)
    if left <= 0:
        print("Water the " + plant["name"])
    else:
        print("Wait", left, "days")
