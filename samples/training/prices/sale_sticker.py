price = float(input("Ticket price: ").replace(",", ""))
sticker = input("Sticker: ").strip().lower()

if sticker == "half":
    price = price / 2
elif sticker.endswith("%"):
    percent = int(sticker[:-1])
    price = price - price * percent / 100
elif sticker.startswith("-"):
    price = price - float(sticker[1:])

if price <= 0:
    print("Free!")
else:
    print(f"Pay {price:,.2f}")
