def per_kilo(label):
    price, weight = label.lower().split(" for ")
    price = float(price.lstrip("$"))
    if weight.endswith("kg"):
        kilos = float(weight[:-2])
    else:
        kilos = float(weight[:-1]) / 1000
    return round(price / kilos, 2)


a = per_kilo(input("First pack: "))
b = per_kilo(input("Second pack: "))
if a == b:
    print("Same value")
elif a < b:
    print(f"First is cheaper at ${a:.2f}/kg")
else:
    print(f"Second is cheaper at ${b:.2f}/kg")
