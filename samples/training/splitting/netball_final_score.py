def main():
    score = input("Full time: ")
    try:
        home, away = score.split("-")
        home = int(home)
        away = int(away)
    except ValueError:
        print("Type it like 30-28")
        return
    print(verdict(home, away))
    if home + away > 0:
        print(f"Home share {home / (home + away):.0%}")


def verdict(h, a):
    if h > a:
        msg = "Won by " + str(h - a)
    elif h < a:
        msg = "Lost by " + str(a - h)
    else:
        msg = "Draw"
    return msg


main()
