def main():
    name = input("Network name: ")
    if good(name):
        print("OK")
    else:
        print("Pick another")


def good(n):
    if len(n) == 0 or len(n) > 12:
        return False
    if n[0] == " " or n[-1] == " ":
        return False
    for i, ch in enumerate(n):
        if ch == "_":
            if i + 1 == len(n) or not n[i + 1].isalnum():
                return False
    if "_" in n:
        band = n.split("_")[-1]
        return band in ["2g", "5g"]
    return True


if __name__ == "__main__":
    main()
