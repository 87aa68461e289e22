def main():
    due = 150
    coins = 0
    while due > 0:
        c = input("Coin or cancel: ").strip()
        if c == "cancel":
            print("Returned", 150 - due)
            return
        if c in ["20", "50", "100"]:
            due -= int(c)
            coins += 1
        else:
            print("Coin rejected")
        if due > 0:
            print("Insert", due)
    if due < 0:
        print("Change", -due)
    print("Smile!", coins, "coins used")

main()
