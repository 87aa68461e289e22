top = 50
bids = 0
while True:
    b = input("Bid: ").strip()
    if b == "sold":
        break
    if b[0] != "$":
        print("Start with $")
        continue
    n = int(b.strip("$"))
    if n <= top:
        print("Must beat", top)
    elif n % 5 != 0:
        print("Steps of five")
    else:
        top = n
        bids += 1

if bids == 0:
    print("No sale")
else:
    print("Sold for", top)
