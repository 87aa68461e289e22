ROW = "qwertyuiop"

def slide(ch, n):
    if ch in ROW:
        pos = ROW.index(ch)
        return ROW[(pos + n) % len(ROW)]
    else:
        return ch

def main():
    text = input("Text: ").lower()
    steps = int(input("Steps: "))
    new = ""
    for c in text:
        new += slide(c, steps)
    print("Result: " + new)

if __name__ == "__main__":
    main()
