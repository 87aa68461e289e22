COSTS = {"wash": 3.40, "dry": 1.80, "soap": 0.55}

credit = 8.00
while True:
    try:
        choice = input("Service: ").strip().lower()
    except EOFError:
        print()
        break
    if choice not in COSTS:
        print("No such service")
    elif COSTS[choice] > credit:
        print("Top up first")
    else:
        credit -= COSTS[choice]
print(f"Credit left: ${credit:.2f}")
