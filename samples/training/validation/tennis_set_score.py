def legal(a, b):
    hi = max(a, b)
    lo = min(a, b)
    if lo < 0:
        return False
    if hi == 6 and lo <= 4:
        return True
    if hi == 7 and (lo == 5 or lo == 6):
        return True
    return False

while True:
    x, y = input("Set: ").split(":")
    x = int(x)
    y = int(y)
    if legal(x, y):
        break
    print("Not a finished set")
if x > y:
    print("Home set")
else:
    print("Away set")
if x + y == 13:
    print("after a tiebreak")
