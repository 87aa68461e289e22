ages = input("Ages of your group: ").split()
total = 0
children = 0
for age in ages:
    age = int(age)
    if age < 3:
        continue
    if age < 16:
        total += 7
        children += 1
    elif age >= 65:
        total += 9
    else:
        total += 14
if children >= 3:
    print("Family discount!")
    total -= 5
print("Total: $" + str(total))
