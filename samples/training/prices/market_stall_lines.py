# each line: 3 x apples @ 0.40
bill = 0
dearest = 0
while True:
    try:
        row = input()
    except EOFError:
        break
    if "@" not in row:
        continue
    left, cost = row.split("@")
    cost = cost.strip().strip("€")
    cost = float(cost.replace(",", "."))
    qty = left.split()[0]
    if not qty.isdigit():
        qty = 1
    bill += int(qty) * cost
    dearest = max(dearest, cost)
print("%.2f total, dearest %.2f" % (bill, dearest))
