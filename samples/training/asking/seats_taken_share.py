def main():
    while True:
        s = input("Taken of total: ")
        try:
            a, b = s.split(" of ")
            a = int(a)
            b = int(b)
            if a > b:
                raise ValueError
            if a < 0:
                raise ValueError
            p = round(a / b * 100)
            break
        except (ValueError, ZeroDivisionError):
            pass
    if p >= 95:
        print("Sold out")
    elif p <= 10:
        print("Quiet")
    else:
        print(f"{p}% booked")

main()
