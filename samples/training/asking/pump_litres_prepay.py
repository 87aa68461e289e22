price = {"diesel": 1.5, "petrol": 1.75}
fuel = ""
while fuel not in price:
    fuel = input("Fuel: ").strip().lower()

ok = False
while ok == False:
    try:
        l = float(input("Litres: "))
    except ValueError:
        continue
    if l < 2:
        print("Minimum is 2")
    elif l > 80:
        print("Maximum is 80")
    elif fuel == "petrol" and l > 60:
        print("Petrol is rationed")
    else:
        ok = True
cost = l * price[fuel]
if l >= 50:
    cost -= 3
print(f"Pay {cost:.2f}")
