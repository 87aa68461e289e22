def main():
    height = float(input("Tide height (m): "))
    way = input("Rising or falling? ").strip().lower()
    advice(height, way[:1])


def advice(height, way):
    if way != "r" and way != "f":
        print("Check the tide table first.")
    elif height > 2.5:
        print("Causeway closed.")
    elif height > 1.5 and way == "r":
        print("Turn back now!")
    else:
        print("Safe to cross.")


main()
