import calendar


def suffix(n):
    if n in (11, 12, 13):
        return "th"
    endings = {1: "st", 2: "nd", 3: "rd"}
    return endings.get(n % 10, "th")


stamp = input("Date (YYYYMMDD): ").strip()
if len(stamp) == 8 and stamp.isdigit():
    year = stamp[:4]
    month = int(stamp[4:6])
    day = int(stamp[6:])
    print(f"{day}{suffix(day)} {calendar.month_name[month]}, {year}")
else:
    print("Eight digits please")
