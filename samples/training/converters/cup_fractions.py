def amount(text):
    total = 0
    for part in text.split():
        if "/" in part:
            top, bottom = part.split("/")
            total += int(top) / int(bottom)
        else:
            total += float(part)
    return total


grams_per_cup = {"flour": 125, "sugar": 200, "oats": 90}
what = input("Ingredient: ").casefold()
cups = amount(input("Cups: "))
try:
    print(f"{cups * grams_per_cup[what]:.0f} g of {what}")
except KeyError:
    print("Weigh it yourself")
