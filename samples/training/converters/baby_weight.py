def pounds_ounces(grams):
    ounces = round(grams / 28.35)
    return ounces // 16, ounces % 16


weight = input("Birth weight: ").replace(",", ".")
grams = float(weight)
if grams < 10:
    grams = grams * 1000  # must have been kilos
lb, oz = pounds_ounces(grams)
message = str(lb) + " lb"
if oz != 0:
    message = message + " " + str(oz) + " oz"
print("Tell Grandma:", message)
