vals = {"I": 1, "V": 5, "X": 10}

def value(r):
    for c in r:
        if c not in vals:
            return 0
    if "IIII" in r or "VV" in r:
        return 0
    total = 0
    for i in range(len(r)):
        if i + 1 < len(r) and vals[r[i]] < vals[r[i + 1]]:
            total -= vals[r[i]]
        else:
            total += vals[r[i]]
    return total

v = value(input("Dial: ").upper())
if v == 0 or v > 12:
    print("Not on a clock")
elif v == 12:
    print("noon or midnight")
else:
    print(v, "o'clock")
