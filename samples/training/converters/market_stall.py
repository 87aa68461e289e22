def to_pence(text):
    text = text.strip().lower()
    if text.endswith("p"):
        return int(text[:-1])
    return round(float(text) * 100)


def main():
    price = to_pence(input("Price each: "))
    count = int(input("How many: "))
    free = count // 4  # every fourth one is free
    total = price * (count - free)
    print(f"Pay {total / 100:.2f} ({free} free)")


main()
