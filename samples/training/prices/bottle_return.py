def refund(kind, count):
    if kind == "can" or kind == "tin":
        return count * 15
    elif kind == "glass":
        return count * 8
    elif kind == "plastic":
        return count * 25
    else:
        return 0


total = 0
line = input("> ")
while line != "end":
    count, kind = line.split()
    total += refund(kind.lower(), int(count))
    line = input("> ")
print(f"You get {total // 100}.{total % 100:02}")
