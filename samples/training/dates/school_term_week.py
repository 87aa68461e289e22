terms = {"autumn": 14, "spring": 11, "summer": 12}

while True:
    words = input("Term and week: ").lower().split()
    if len(words) != 2:
        continue
    term = words[0]
    if term not in terms or not words[1].isdigit():
        continue
    week = int(words[1])
    if week == 0:
        continue
    if week <= terms[term]:
        break

if week == terms[term]:
    print("Last week!")
elif week == 7:
    print("Half term")
else:
    print(terms[term] - week, "weeks to go")
