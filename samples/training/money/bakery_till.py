prices = {
    "Rye Loaf": 3.20,
    "Bagel": 1.10,
    "Cinnamon Bun": 2.50,
    "Croissant": 1.80,
    "Scone": 1.50,
    "Apple Pie": 6.00,
    "Baguette": 2.25,
    "Muffin": 1.95,
    "Pretzel": 1.40,
    "Eclair": 2.70
}
total = 0
while True:
    try:
        item = input("Next: ").title()
    except EOFError:
        break
    if item in prices:
        total += prices[item]
print(f"To pay: ${total:.2f}")
