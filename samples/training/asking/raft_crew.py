weights = []
print("Type go when everyone is on")
while True:
    answer = input("Weight in kg: ").strip().lower()
    if answer == "go":
        break
    try:
        kg = float(answer)
    except ValueError:
        print("That's not a weight.")
        continue
    if kg > 0:
        weights.append(kg)

print(len(weights), "on board")
if len(weights) > 0:
    print(f"Average {sum(weights) / len(weights):.1f} kg")
