def main():
    while True:
        s = input("Margin: ").strip()
        if s == "0":
            n = 0
            break
        if not s.startswith("+") and not s.startswith("-"):
            continue
        try:
            n = int(s)
        except ValueError:
            continue
        if abs(n) > 15:
            continue
        break
    if n >= 4:
        print("Thrashing")
    elif n > 0:
        print("Win")
    elif n == 0:
        print("Draw")
    else:
        print("Loss")

main()
