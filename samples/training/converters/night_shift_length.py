def to_hour(t):
    t = t.lower()
    h = int(t[:-2])
    if h < 1 or h > 12:
        return -1
    if t.endswith("pm") and h != 12:
        h += 12
    elif t.endswith("am") and h == 12:
        h = 0
    return h

def main():
    a = to_hour(input("Clock in: "))
    b = to_hour(input("Clock out: "))
    if a == -1 or b == -1:
        print("Bad time")
        return
    hours = b - a
    if hours < 0:
        hours += 24
    print("Worked", hours, "h")

main()
