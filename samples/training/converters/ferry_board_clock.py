def convert(t):
    h, m = t.split(".")
    h = int(h)
    m = int(m)
    if h > 23 or m > 59:
        return "no such sailing"
    if h == 0:
        return f"12.{m:02} at night"
    elif h == 12:
        return f"12.{m:02} midday"
    elif h < 12:
        return f"{h}.{m:02} morning"
    else:
        return f"{h - 12}.{m:02} afternoon"

t = input("Sailing: ").strip()
print(convert(t))
