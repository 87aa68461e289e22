from math import sqrt

p = input("Treasure at: ")
p = p.strip("() ")
xy = p.split(",")
if len(xy) == 2:
    x = float(xy[0])
    y = float(xy[1])
    dist = sqrt(x * x + y * y)
    side = "here"
    if x > 0:
        side = "east"
    elif x < 0:
        side = "west"
    print(side, round(dist, 1), "paces")
else:
    print("two numbers with a comma")
