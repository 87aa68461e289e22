def to_minutes(text):
    h, m = text.split(":")
    return int(h) * 60 + int(m)


def main():
    start = to_minutes(input("Dough made at: "))
    rise = to_minutes(input("Rising time: "))
    bake = 35
    done = (start + rise + bake) % (24 * 60)
    print(f"Bread ready at {done // 60}:{done % 60:02}")
    if start + rise + bake >= 24 * 60:
        print("(tomorrow)")


if __name__ == "__main__":
    main()
