import sys

PRICES = {"cotton": 6.5, "linen": 12.0, "silk": 24.75, "felt": 3.2}

cloth = input("Fabric: ").strip().lower()
if cloth not in PRICES:
    print("We don't stock that")
    sys.exit()

yards = float(input("Yards: "))
metres = round(yards * 0.9144, 1)
cost = metres * PRICES[cloth]
print(f"{metres} m of {cloth}")
print(f"Total: ${cost:,.2f}")
