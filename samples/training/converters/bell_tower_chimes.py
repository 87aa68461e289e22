def main():
    while True:
        t = input("Time: ")
        if ":" not in t:
            continue
        h, m = t.split(":")
        if len(m) != 2:
            continue
        h = int(h)
        m = int(m)
        if 0 <= h < 24 and 0 <= m < 60:
            break
    print(chimes(h, m), "chimes")

def chimes(h, m):
    if h >= 1 and h <= 5:
        return 0
    if m == 30:
        return 1
    if m != 0:
        return 0
    if h == 0:
        return 12
    if h > 12:
        return h - 12
    return h

main()
