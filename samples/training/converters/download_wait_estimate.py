units = {"kb": 0.001, "mb": 1, "gb": 1000}

def get_size():
    while True:
        s = input("Size: ").lower().replace(" ", "")
        unit = s[-2:]
        if unit not in units:
            print("kb, mb or gb")
            continue
        number = float(s[:-2])
        return number * units[unit]

size = get_size()
speed = float(input("MB per second: "))
try:
    secs = round(size / speed)
except ZeroDivisionError:
    print("never")
else:
    m, s = divmod(secs, 60)
    print(f"{m}:{s:02d}")
