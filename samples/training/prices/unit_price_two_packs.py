def per100(label):
    # label looks like $2.40/500g
    price, grams = label.split("/")
    price = float(price[1:])
    grams = int(grams.replace("g", ""))
    if grams == 0:
        return None
    return price / grams * 100

a = per100(input("First: "))
b = per100(input("Second: "))
if a is None or b is None:
    print("empty pack")
elif a < b:
    print("first, {:.2f} per 100g".format(a))
else:
    print("second, {:.2f} per 100g".format(b))
