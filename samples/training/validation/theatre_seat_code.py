ROWS = "ABCDEFGH"

def parse(code):
    if len(code) < 2:
        raise ValueError("too short")
    row = ROWS.index(code[0])
    seat = int(code[1:])
    if seat > 20:
        raise ValueError("no seat " + str(seat))
    return row, seat

def main():
    code = input("Seat: ").upper()
    try:
        row, seat = parse(code)
    except ValueError as e:
        print("Sorry: " + str(e))
    else:
        print("Number", row * 20 + seat)

if __name__ == "__main__":
    main()
