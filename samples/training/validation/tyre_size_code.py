def valid_tyre(t):
    if len(t) != 9:
        return False
    elif t[3] != "/":
        return False
    elif t[6] != "R":
        return False
    w, a, r = t[0:3], t[4:6], t[7:9]
    if not (w + a + r).isdigit():
        return False
    if w[-1] != "5":
        return False
    if int(a) < 30 or int(a) > 80:
        return False
    if int(r) not in range(13, 23):
        return False
    return True

size = input("Tyre: ").upper()
if valid_tyre(size):
    print("In stock")
else:
    print("Check the sidewall")
