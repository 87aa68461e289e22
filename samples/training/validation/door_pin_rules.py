pin = input("New pin: ").strip()
problem = None

if len(pin) != 4:
    problem = "needs four digits"
elif not pin.isnumeric():
    problem = "only digits"
elif pin[0] == pin[3]:
    problem = "ends match"
else:
    steps = 0
    for i in range(3):
        if int(pin[i]) + 1 == int(pin[i + 1]):
            steps += 1
    if steps == 3:
        problem = "too easy"

if problem:
    print("Refused, " + problem)
else:
    print("Saved")
