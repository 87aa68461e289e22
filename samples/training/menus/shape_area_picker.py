import math

print("c = circle, r = rectangle, t = triangle")
pick = input("Shape: ").strip().lower()
area = None
if pick == "c":
    r = float(input("Radius: "))
    area = math.pi * r ** 2
elif pick == "r":
    a, b = input("Sides a,b: ").split(",")
    area = float(a) * float(b)
elif pick == "t":
    base = float(input("Base: "))
    height = float(input("Height: "))
    area = base * height / 2

if area is not None:
    print("Seed needed: " + str(round(area * 35)) + " g")
else:
    print("No such lawn")
