prizes = ["mug", "pen", "hamper", "socks"]
tries = 0
prize = "nothing"
while tries < 3:
    tries += 1
    try:
        n = int(input("Box 1-4: "))
        if n < 1:
            raise IndexError
        prize = prizes[n - 1]
    except (ValueError, IndexError):
        print("No. " + str(3 - tries) + " left")
        continue
    break
print("You win " + prize.upper())
