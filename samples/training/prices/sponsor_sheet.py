def read_sheet():
    pledges = {}
    while True:
        entry = input("Sponsor: ").strip()
        if not entry:
            return pledges
        name, amount = entry.rsplit(" ", 1)
        pledges[name] = pledges.get(name, 0) + float(amount)


def report(pledges, laps):
    total = 0
    for name, amount in sorted(pledges.items()):
        owed = min(amount * laps, 50)
        print(name, "owes", format(owed, ".2f"))
        total += owed
    print("Raised", format(total, ".2f"))


laps = int(input("Laps swum: "))
report(read_sheet(), laps)
