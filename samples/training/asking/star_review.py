def ask_stars():
    while True:
        reply = input("Stars (1-5): ").strip()
        if reply.isdigit() and 1 <= int(reply) <= 5:
            return int(reply)
        print("Try again")


def main():
    dish = input("Dish: ").strip().title()
    stars = ask_stars()
    bar = "*" * stars + "." * (5 - stars)
    print(dish, "[" + bar + "]")
    if stars <= 2:
        print("Sorry to hear that.")


main()
