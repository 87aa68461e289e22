def amount(text):
    total = 0
    for bit in text.split():
        if "/" in bit:
            top, bottom = bit.split("/")
            total += int(top) / int(bottom)
        else:
            total += float(bit)
    return total

cups = 0
while cups <= 0:
    try:
        cups = amount(input("Cups: "))
    except ValueError:
        print("Try 1 1/2")
    except ZeroDivisionError:
        pass

ml = round(cups * 240)
print(str(ml) + " ml")
