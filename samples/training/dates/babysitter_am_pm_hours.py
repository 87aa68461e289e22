def hour24(t):
    t = t.strip().lower()
    half = t[-2:]
    t = t[:-2]
    if ":" in t:
        h, m = t.split(":")
    else:
        h = t
        m = 0
    h = int(h) % 12
    if half == "pm":
        h += 12
    return h + int(m) / 60

start, end = input("Shift: ").split(" to ")
hours = hour24(end) - hour24(start)
if hours < 0:
    hours += 24
print("Pay", round(hours * 8.5, 2))
