import random

def step(snail):
    snail["pos"] += random.randrange(1, 4)

def leader(snails):
    top = snails[0]
    for s in snails[1:]:
        if s["pos"] > top["pos"]:
            top = s
    return top

def main():
    random.seed(3)
    snails = [{"name": n, "pos": 0} for n in input("Snails: ").split()]
    turns = int(input("Turns: "))
    while turns > 0:
        for sn in snails:
            step(sn)
        turns -= 1
    win = leader(snails)
    print(win["name"], "wins at", win["pos"], "cm")

main()
