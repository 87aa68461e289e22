def main():
    name = input("Element: ").strip().casefold()
    look(name)

def look(n):
    table = {
        "hydrogen": "H",
        "helium": "He",
        "carbon": "C",
        "nitrogen": "N",
        "fluorine": "F",
        "sodium": "Na",
        "phosphorus": "P",
        "potassium": "K",
        "iron": "Fe",
        "silver": "Ag",
        "gold": "Au",
        "lead": "Pb",
    }
    for k in table:
        if k == n:
            print("Symbol:", table[k])

main()
