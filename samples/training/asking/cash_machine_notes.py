balance = 260

def amount():
    while True:
        a = input("Withdraw: ")
        try:
            a = int(a)
            if a <= 0:
                raise ValueError
            if a % 20 != 0:
                raise ValueError
        except ValueError:
            print("Twenties only")
            continue
        if a > balance:
            print("Not enough money")
            continue
        return a

x = amount()
print(x // 20, "notes")
print("Left:", balance - x)
