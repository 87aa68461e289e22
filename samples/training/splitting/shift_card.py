total = 0
for day in ["Fri", "Sat"]:
    shift = input(day + ": ").strip()
    if shift.lower() == "off":
        continue
    start, end = shift.split("-")
    hours = int(end) - int(start)
    if hours < 0:
        hours += 24
    if hours > 6:
        hours -= 0.5  # lunch
    total += hours
print(f"{total:g} hours")
print(f"Pay: {total * 11.4:.2f}")
