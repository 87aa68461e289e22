cost = 120
paid = 0
ok = (10, 20, 50, 100)
while paid < cost:
    print("Still due: " + str(cost - paid) + "p")
    try:
        coin = input("Token: ")
    except EOFError:
        print("Refund", paid)
        break
    coin = coin.rstrip("p")
    if not coin.isnumeric():
        continue
    coin = int(coin)
    if coin in ok:
        paid += coin
else:
    print("Washing. Credit", paid - cost)
