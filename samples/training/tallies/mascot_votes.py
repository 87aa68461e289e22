votes = {}

while True:
    try:
        pick = input("Vote: ")
    except EOFError:
        print()
        break
    pick = pick.upper()
    votes[pick] = votes.get(pick, 0) + 1

order = sorted(votes.items())
for name, n in order:
    print(name, "|" * n)
