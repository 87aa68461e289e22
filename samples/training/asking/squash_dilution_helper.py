def main():
    while True:
        try:
            p = strength(input("syrup:water "))
            break
        except ValueError:
            print("Numbers please")
        except ZeroDivisionError:
            print("Empty glass")
    print(taste(p))


def strength(r):
    a, b = r.split(":")
    a, b = int(a), int(b)
    if a < 0 or b < 0:
        raise ValueError("negative")
    return round(a / (a + b) * 100)


def taste(p):
    if p > 40:
        return "too sweet"
    elif p < 10:
        return "watery"
    return str(p) + "% fine"


main()
