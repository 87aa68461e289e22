RIDES = {
    "Big Wheel": 4.50,
    "Ghost Train": 3.75,
    "Dodgems": 3.00,
    "Carousel": 2.50,
    "Log Flume": 5.25,
    "Tea Cups": 2.00,
    "Maze": 1.50,
    "Helter Skelter": 2.25,
    "Waltzer": 3.50,
    "Pirate Ship": 4.00,
}

def main():
    spent = 0
    while True:
        try:
            ride = input("Ride: ").strip().title()
        except EOFError:
            return
        if ride not in RIDES:
            print("No such ride")
        else:
            spent += RIDES[ride]
            print(f"Spent: ${spent:.2f}")

if __name__ == "__main__":
    main()
