def label(text):
    parts = text.upper().split()
    if len(parts) != 2 or not parts[0].isdigit():
        return "?"
    y = int(parts[0])
    era = parts[1]
    if era != "BC" and era != "AD":
        return "?"
    if y == 0:
        return "There was no year 0"
    c = y // 100
    if y % 100 != 0:
        c += 1
    if c in (11, 12, 13):
        end = "th"
    elif c % 10 == 1:
        end = "st"
    elif c % 10 == 2:
        end = "nd"
    elif c % 10 == 3:
        end = "rd"
    else:
        end = "th"
    return f"{c}{end} century {era}"

print(label(input("Year: ")))
