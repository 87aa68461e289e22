here = 3
# no floor 13 in this hotel
while True:
    try:
        floor = int(input("Floor: "))
    except ValueError:
        print("Numbers only")
        continue
    if floor < -2 or floor > 20:
        print("No such floor")
        continue
    if floor == 13:
        print("No such floor")
        continue
    break

if floor > here:
    print("Going up")
elif floor == here:
    print("Doors opening")
else:
    print("Going down")
