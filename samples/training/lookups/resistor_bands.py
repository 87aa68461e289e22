colours = ["black", "brown", "red", "orange", "yellow",
           "green", "blue", "violet", "grey", "white"]


def ohms(bands):
    digits = colours.index(bands[0]) * 10 + colours.index(bands[1])
    return digits * 10 ** colours.index(bands[2])


bands = input("Three bands: ").lower().split()
try:
    value = ohms(bands)
    print(f"{value:,} ohms")
except (ValueError, IndexError):
    print("Can't read those bands")
