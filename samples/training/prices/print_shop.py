def get_number(question):
    while True:
        try:
            n = int(input(question))
            if n > 0:
                return n
        except ValueError:
            pass


def main():
    pages = get_number("Pages: ")
    copies = get_number("Copies: ")
    sheets = (pages + 1) // 2 * copies
    if sheets >= 500:
        rate = 0.04
    elif sheets >= 100:
        rate = 0.06
    else:
        rate = 0.1
    print(f"{sheets:,} sheets cost ${sheets * rate:.2f}")


main()
