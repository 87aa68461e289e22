def minutes(kg):
    per_kg = 45
    extra = 20
    return round(kg * per_kg + extra)

weight = float(input("Chicken kg: "))
m = minutes(weight)
h = m // 60
rest = m % 60
print(f"Roast for {h}:{rest:02}")
