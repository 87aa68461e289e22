beans = 64
tries = 0
while True:
    g = input("How many beans? ")
    if not g.isdigit():
        continue
    g = int(g)
    if g == 0:
        continue
    tries += 1
    if g == beans:
        print("You win the jar")
        break
    elif abs(g - beans) <= 3:
        print("Very close")
    elif g < beans:
        print("More")
    else:
        print("Fewer")
    if tries == 3:
        print("Out of tries")
        break
print("tries:", tries)
