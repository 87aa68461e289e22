def main():
    tea = input("Tea: ").strip().lower()
    cups = get_cups()
    temp, secs = guide(tea)
    print(f"{cups * 250} ml at {temp}C for {secs // 60} min")

def get_cups():
    while True:
        c = input("Cups: ")
        if c.isdigit() and int(c) > 0:
            return int(c)

def guide(t):
    if t == "green":
        return 80, 120
    elif t == "white":
        return 75, 240
    elif t == "oolong":
        return 90, 180
    elif t == "black" or t == "chai":
        return 100, 300

main()
