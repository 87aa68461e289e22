points = {"Oak": 0, "Ash": 0, "Elm": 0}


def award(line):
    house, amount = line.split()
    house = house.capitalize()
    if house in points:
        points[house] += int(amount)
    else:
        print("No house called", house)


while True:
    try:
        award(input())
    except ValueError:
        print("Ignored")
    except EOFError:
        break

best = max(points.values())
winners = [h for h in points if points[h] == best]
print(" & ".join(sorted(winners)), "won with", best)
