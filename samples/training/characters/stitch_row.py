def count_row(row):
    stitches = 0
    for ch in row:
        if ch == " ":
            continue
        if ch == "k" or ch == "p":
            stitches += 1
        elif ch == "y":
            stitches += 2
        else:
            raise ValueError("unknown stitch " + ch)
    return stitches


row = input("Row: ").lower()
try:
    print("Stitches on needle:", count_row(row))
except ValueError as e:
    print("Pattern error:", e)
