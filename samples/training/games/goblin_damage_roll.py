import random, re

def parse(spec):
    m = re.match(r"^(\d*)d(\d+)(?:\+(\d+))?$", spec)
    if m == None:
        return None
    n, sides, bonus = m.groups()
    if n == "":
        n = 1
    if bonus is None:
        bonus = 0
    return int(n), int(sides), int(bonus)

def main():
    random.seed(20)
    p = parse(input("Weapon: "))
    if p:
        rolls = [random.randint(1, p[1]) for _ in range(p[0])]
        hp = 15 - sum(rolls) - p[2]
        print("+".join(str(r) for r in rolls), "goblin has", max(hp, 0))
    else:
        print("You miss")

main()
