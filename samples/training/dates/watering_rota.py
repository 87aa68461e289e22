import datetime as dt

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]

def schedule(start, every, n):
    out = []
    for k in range(n):
        out.append(start + dt.timedelta(days=every * k))
    return out

def show(day):
    name = DAYS[day.weekday()]
    return name + " " + day.isoformat()

first = dt.date.fromisoformat(input("Start: ").strip())
gap = int(input("Every how many days: "))
for d in schedule(first, gap, 3):
    print("- " + show(d))
