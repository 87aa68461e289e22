coins = {"penny": 1, "tuppence": 2, "five": 5, "ten": 10, "twenty": 20, "fifty": 50, "pound": 100}
pence = 0
while True:
    try:
        c = input().strip().lower()
        pence += coins[c]
    except KeyError:
        continue
    except EOFError:
        break
pounds = pence / 100
print("Saved: £{:.2f}".format(pounds))
