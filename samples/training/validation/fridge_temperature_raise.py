def check(reading):
    if reading == "":
        raise ValueError("blank")
    unit = reading[-1].upper()
    value = float(reading[:-1])
    if unit == "F":
        c = (value - 32) * 5 / 9
    elif unit == "C":
        c = value
    else:
        raise ValueError("unit")
    return round(c, 1)

while True:
    try:
        temp = check(input("Reading: "))
    except ValueError as err:
        print("Bad:", err)
        continue
    break

if 1 <= temp <= 5:
    print(temp, "safe")
else:
    print(temp, "call the manager")
