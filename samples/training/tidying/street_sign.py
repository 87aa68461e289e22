SHORT = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Lane": "Ln"}


def shorten(address):
    words = address.title().split()
    if len(words) == 0:
        return "(blank)"
    if words[-1] in SHORT:
        words[-1] = SHORT[words[-1]]
    return " ".join(words)


def main():
    address = input("Address: ")
    print("Sign:", shorten(address))


main()
