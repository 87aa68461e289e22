import sys

w = input("Bag: ").lower().strip()
if w.endswith("kg"):
    kg = float(w.removesuffix("kg"))
elif w.endswith("lb"):
    kg = float(w.removesuffix("lb")) * 0.4536
elif w.endswith("g"):
    kg = float(w[:-1]) / 1000
else:
    print("unit?")
    sys.exit()

kg = round(kg, 1)
if kg > 23:
    print("Over by " + str(round(kg - 23, 1)))
else:
    print(kg, "kg is fine")
