people = []
while True:
    try:
        line = input()
    except EOFError:
        break
    if line == "":
        continue
    name, when = line.split(",")
    day, month = when.split("/")
    people.append((int(month), int(day), name.title()))

people.sort()
for month, day, name in people:
    print(f"{day:02}/{month:02} {name}")
print(len(people), "cards to buy")
