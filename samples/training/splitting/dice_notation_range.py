roll = input("Roll (2d6+1): ").lower().strip()
bonus = 0
if "+" in roll:
    roll, bonus = roll.split("+")
    bonus = int(bonus)
if "d" in roll:
    n, sides = roll.split("d")
    if n == "":
        n = 1
    n = int(n)
    sides = int(sides)
    low = n + bonus
    high = n * sides + bonus
    print("from", low, "to", high)
    print("average", (low + high) / 2)
else:
    print("no dice")
