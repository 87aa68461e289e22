def main():
    start = input("Film starts: ").strip().lower()
    length = int(input("Minutes long: "))
    end = minutes_of(start) + length + 20  # adverts
    print(f"Out at {end // 60 % 24}:{end % 60:02d}")


def minutes_of(t):
    clock, half = t.split(" ")
    hour, minute = clock.split(".")
    hour = int(hour)
    if half == "pm" and hour != 12:
        hour = hour + 12
    return hour * 60 + int(minute)


main()
