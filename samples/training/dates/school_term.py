def term_of(month, day):
    if month == 12 and day > 20:
        return "Holiday"
    if month >= 9:
        return "Autumn term"
    if month <= 3:
        return "Spring term"
    if month == 7 or month == 8:
        return "Holiday"
    return "Summer term"


def main():
    parts = input("Date as MM-DD: ").split("-")
    if len(parts) != 2:
        print("Use MM-DD")
        return
    month = int(parts[0])
    day = int(parts[1])
    print(term_of(month, day))


if __name__ == "__main__":
    main()
