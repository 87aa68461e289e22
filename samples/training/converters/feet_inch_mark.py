def parse(h):
    if "ft" not in h:
        return None
    ft, inch = h.split("ft")
    if inch == "":
        inch = "0"
    if not ft.isdigit() or not inch.isdigit():
        return None
    if int(inch) >= 12:
        return None
    total = int(ft) * 12 + int(inch)
    if total == 0 or total > 96:
        return None
    return total

while True:
    t = parse(input("Height: ").replace(" ", ""))
    if t != None:
        break
    print("Like 5ft7")
print(round(t * 2.54), "cm")
