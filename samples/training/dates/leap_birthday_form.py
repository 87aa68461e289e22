def days_in(m, y):
    if m == 2:
        if y % 4 == 0 and (y % 100 != 0 or y % 400 == 0):
            return 29
        return 28
    elif m in (4, 6, 9, 11):
        return 30
    return 31

while True:
    try:
        y, m, d = map(int, input("Born (y m d): ").split())
    except ValueError:
        continue
    if y < 1900 or y > 2024:
        continue
    if not 1 <= m <= 12:
        continue
    if d < 1 or d > days_in(m, y):
        continue
    break
print(f"ID prefix {y % 100:02}{m:02}{d:02}")
