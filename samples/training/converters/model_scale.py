scales = {"n": 148, "oo": 76, "ho": 87, "o": 43.5}


def shrink(metres, gauge="oo"):
    return metres * 1000 / scales[gauge]


def main():
    gauge = input("Gauge (enter for OO): ").strip().lower()
    metres = float(input("Real length in m: "))
    if gauge == "":
        mm = shrink(metres)
    elif gauge in scales:
        mm = shrink(metres, gauge)
    else:
        print("Never heard of it")
        return
    print("Cut", round(mm, 1), "mm")


main()
