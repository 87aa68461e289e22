def read_date():
    while True:
        text = input("Made (d/m/y): ")
        parts = text.split("/")
        if len(parts) != 3:
            continue
        try:
            d, m, y = [int(p) for p in parts]
        except ValueError:
            continue
        if 1 <= m <= 12:
            return d, m, y

days = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
d, m, y = read_date()
if d > days[m - 1]:
    print("No such day")
else:
    n = sum(days[:m - 1]) + d
    print(f"Batch {y}-{n:03}")
