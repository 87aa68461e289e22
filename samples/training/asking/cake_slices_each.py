def positive(msg):
    while True:
        try:
            n = int(input(msg))
            if n > 0:
                return n
            print("More than zero please")
        except ValueError:
            print("Whole number please")

def main():
    guests = positive("Guests: ")
    slices = positive("Slices: ")
    while slices < guests:
        print("Not enough")
        slices = positive("Slices: ")
    print(slices // guests, "each")
    if slices % guests != 0:
        print(slices % guests, "spare")

if __name__ == "__main__":
    main()
