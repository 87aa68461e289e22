SIZE = 750
filled = 0
pours = 0

while filled < SIZE:
    print("Room for", SIZE - filled, "ml")
    try:
        cup = int(input("Pour: "))
    except ValueError:
        continue
    if cup in [100, 200, 250]:
        filled += cup
        pours += 1

if filled > SIZE:
    print("Spilled", filled - SIZE, "ml")
print("Full after", pours, "pours")
