def main():
    full = input("Full name: ")
    letters = []
    for part in full.split():
        letters.append(part[0].upper())
    print(".".join(letters) + ".")

main()
