def row(dish, price):
    if len(dish) > 14:
        dish = dish[:13] + "~"
    shown = "free" if price == 0 else f"{price:.2f}"
    return dish.ljust(16, ".") + shown.rjust(6, ".")


count = int(input("Dishes today: "))
rows = []
for i in range(count):
    dish, price = input().split("=")
    rows.append(row(dish.strip().capitalize(), float(price)))

print("TODAY".center(22))
print("\n".join(rows))
