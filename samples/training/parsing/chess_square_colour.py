FILES = "abcdefgh"

def square(s):
    if len(s) != 2:
        raise ValueError("two characters")
    f, r = s[0], int(s[1])
    if f not in FILES or r not in range(1, 9):
        raise ValueError("off the board")
    return FILES.index(f), r - 1

def shade(col, row):
    if (col + row) % 2 == 0:
        return "dark"
    else:
        return "light"

def main():
    move = input("Move: ").lower()
    a, b = move.split("-")
    x1, y1 = square(a)
    x2, y2 = square(b)
    print(shade(x1, y1) + " to " + shade(x2, y2))
    print("steps", max(abs(x1 - x2), abs(y1 - y2)))

main()
