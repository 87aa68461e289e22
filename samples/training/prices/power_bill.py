import sys


def cost(units):
    if units <= 100:
        return units * 0.2
    return 100 * 0.2 + (units - 100) * 0.35


try:
    old = int(input("Last reading: "))
    new = int(input("This reading: "))
except ValueError:
    print("Readings are whole numbers")
    sys.exit()

used = new - old
if used < 0:
    used += 10000  # the meter went round
print(f"{used} kWh, ${cost(used) + 9:.2f}")
