def main():
    t = input("Departure: ").strip()
    if ":" not in t:
        print("Use hh:mm")
        return
    m = to_minutes(t)
    m = m + 95
    print(show(m))


def to_minutes(t):
    hours, mins = t.split(":")
    hours = int(hours)
    mins = int(mins)
    return hours * 60 + mins


def show(m):
    h = m // 60 % 24
    return f"{h:02d}:{m % 60:02d}"


if __name__ == "__main__":
    main()
