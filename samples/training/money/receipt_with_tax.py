TAX = 0.08
amounts = []
while True:
    try:
        p = input("Price: ")
        amounts.append(float(p.strip("$")))
    except EOFError:
        break

sub = sum(amounts)
total = sub + sub * TAX
print("Items:", len(amounts))
print(f"With tax: ${total:.2f}")
