total = 0.0
while True:
    try:
        v = input("Vehicle: ")
    except EOFError:
        print(f"Takings: ${total:,.2f}")
        break
    v = v.strip().lower()
    if v == "car":
        total += 3.5
    elif v == "van":
        total += 5.25
    elif v == "lorry":
        total += 12
    elif v == "crane":
        total += 950
    else:
        pass
