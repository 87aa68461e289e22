def choose(question, options):
    while True:
        pick = input(question + " ").strip().lower()
        for option in options:
            if pick != "" and option.startswith(pick):
                return option
        print("We have", ", ".join(options))


def main():
    flavour = choose("Flavour?", ["mint", "lemon", "toffee"])
    holder = choose("Cone or tub?", ["cone", "tub"])
    flake = choose("Flake?", ["yes", "no"])
    order = f"One {flavour} {holder}"
    if flake == "yes":
        order += " with a flake"
    print(order + "!")


if __name__ == "__main__":
    main()
