from datetime import date, timedelta

week = {"monday": 0, "tuesday": 1, "wednesday": 2, "thursday": 3, "friday": 4}

def get_today():
    bits = input("Today (Y-M-D): ").split("-")
    return date(int(bits[0]), int(bits[1]), int(bits[2]))

def next_day(today, name):
    wait = (week[name] - today.weekday()) % 7
    return today + timedelta(wait), wait

def main():
    t = get_today()
    name = input("Bin day: ").strip().lower()
    try:
        when, n = next_day(t, name)
    except KeyError:
        print("No collection that day")
    else:
        print(f"{when.day}/{when.month}, in {n} days")

main()
