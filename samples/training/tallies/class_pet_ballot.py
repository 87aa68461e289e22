from collections import Counter

OPTIONS = ("hamster", "fish", "gecko")

def sort_votes(votes):
    good = [v for v in votes if v in OPTIONS]
    return Counter(good), len(votes) - len(good)

def main():
    votes = input("Votes: ").casefold().split()
    c, spoilt = sort_votes(votes)
    print("spoilt:", spoilt)
    total = sum(c.values())
    if total == 0:
        print("no pet")
        return
    for pet, n in c.most_common():
        share = n / total
        print(f"{pet} {share:.0%}")
    winner = c.most_common(1)[0][0]
    print("We get a " + winner)

main()
