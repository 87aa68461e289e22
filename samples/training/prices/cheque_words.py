def stars(amount):
    text = f"{amount:,.2f}"
    return text.rjust(12, "*")


def main():
    payee = input("Pay to: ")
    payee = " ".join(payee.split()).upper()
    amount = float(input("Amount: ").strip("$ "))
    if amount <= 0 or payee == "":
        print("VOID")
        return
    print(payee + " " + stars(amount))
    if amount >= 1000:
        print("Needs two signatures")


if __name__ == "__main__":
    main()
