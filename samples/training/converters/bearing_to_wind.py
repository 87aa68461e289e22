def get_bearing():
    while True:
        b = input("Bearing: ")
        if len(b) != 3:
            continue
        if b.isdigit() and int(b) <= 360:
            return int(b)

def wind(b):
    if b >= 315 or b < 45:
        return "north"
    elif b < 135:
        return "east"
    elif b < 225:
        return "south"
    else:
        return "west"

b = get_bearing()
if b == 360:
    b = 0
print(f"{b:03} is {wind(b)}")
