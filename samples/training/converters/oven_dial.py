def to_celsius(setting):
    if setting.startswith("gas"):
        mark = int(setting.split()[1])
        return 121 + mark * 14
    if setting.endswith("f"):
        return (float(setting[:-1]) - 32) * 5 / 9
    return float(setting.rstrip("c"))


def main():
    c = to_celsius(input("Recipe says: ").lower().strip())
    if input("Fan oven? ").lower() == "y":
        c -= 20
    print(f"Set it to {round(c / 10) * 10}C")


if __name__ == "__main__":
    main()
