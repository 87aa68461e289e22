def badge(metres, mins):
    if metres >= 800 and mins <= 25:
        b = "gold"
    elif metres >= 400:
        b = "silver"
    elif metres >= 100:
        b = "bronze"
    else:
        b = "no"
    return b

info = input("name,lengths,minutes: ").split(",")
try:
    name = info[0].strip()
    lengths = int(info[1])
    mins = float(info[2])
except (IndexError, ValueError):
    print("Could not read that")
    exit()

print(name + " gets " + badge(lengths * 25, mins) + " badge")
