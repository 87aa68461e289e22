months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

while True:
    d = input("Picked on: ").strip().lower()
    try:
        if "." in d:
            day, mon = d.split(".")
            mon = int(mon)
        else:
            day, name = d.split(" ")
            if not day.endswith("th"):
                continue
            day = day.replace("th", "")
            mon = months.index(name) + 1
        day = int(day)
    except ValueError:
        continue
    if mon < 1 or mon > 12:
        continue
    if day > 31:
        continue
    if mon == 2 and day > 29:
        continue
    print(f"M{mon:02} D{day:02}")
    break
