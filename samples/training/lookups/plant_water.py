plants = [
    {"name": "fern", "days": 3},
    {"name": "cactus", "days": 21},
    {"name": "basil", "days": 1},
    {"name": "spider plant", "days": 7},
]

wanted = input("Plant: ").lower().strip()
since = int(input("Days since watering: "))
for plant in plants:
    if plant["name"] == wanted:
        if since >= plant["days"]:
            print("Water it today")
        else:
            print("Wait", plant["days"] - since, "more day(s)")
        break
else:
    print("Never heard of it")
