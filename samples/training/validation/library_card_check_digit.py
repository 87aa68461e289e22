card = input("Card: ").replace("-", "")

if not card.isdigit():
    print("numbers only")
elif len(card) != 6:
    print("wrong length")
else:
    weights = [3, 1, 3, 1, 3]
    total = 0
    for i in range(5):
        d = int(card[i])
        total = total + d * weights[i]
    check = total % 10
    if check == int(card[5]):
        print("valid")
    else:
        print("should end in " + str(check))
        print(card[:5] + str(check))
