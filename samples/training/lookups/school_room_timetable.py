week = {
    "mon": ["maths", "art", "french"],
    "tue": ["pe", "music"],
    "wed": ["science", "maths", "drama"],
}

q = input("Day and period: ").lower()
try:
    day, period = q.split()
    day = day[:3]
    period = int(period)
    lesson = week[day][period - 1]
except ValueError:
    print("e.g. monday 2")
except KeyError:
    print("No school on", day)
except IndexError:
    print("Free period")
else:
    print(lesson.capitalize(), "at", str(8 + period) + ":00")
