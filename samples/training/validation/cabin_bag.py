LIMITS = [55, 40, 20]


def fits(sides):
    sides = sorted(sides, reverse=True)
    for i in range(3):
        if sides[i] > LIMITS[i]:
            return False
    return True


sides = []
for word in input("Three sides in cm: ").split(","):
    sides.append(float(word))
if len(sides) != 3:
    print("I need three sides")
elif fits(sides):
    print("Take it on board")
else:
    print("Check it in")
