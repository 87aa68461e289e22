import sys
house = {}
for line in sys.stdin:
    line = line.strip()
    if line == 'END':
        break
    floor, name, rent = line.split(', ')
    house.setdefault(int(floor), {})
    house[int(floor)][name] = int(rent)
for f, rooms in sorted(house.items()):
    print(f, sum(rooms.values()), *rooms)
