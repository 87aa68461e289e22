taken = [2, 5, 6, 11]


def main():
    tries = 0
    while tries < 3:
        tries += 1
        try:
            pitch = int(input("Pitch (1-12): "))
        except ValueError:
            continue
        if pitch in taken:
            print("Already taken")
        elif 1 <= pitch <= 12:
            print(f"Pitch {pitch} is yours")
            return
    print("Please ask at reception")


main()
