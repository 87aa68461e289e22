votes = {"soup": 0, "pasta": 0, "curry": 0}
spoiled = 0
try:
    while True:
        v = input("Vote: ").casefold()
        try:
            votes[v] += 1
        except KeyError:
            spoiled += 1
except EOFError:
    print()

n = sum(votes.values())
if n == 0:
    print("no valid votes")
else:
    best = max(votes, key=votes.get)
    share = votes[best] / n * 100
    print(f"{best.title()} wins with {share:.0f}%")
print("spoiled:", spoiled)
