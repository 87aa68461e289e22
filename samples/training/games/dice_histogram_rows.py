import random

def roll(sides):
    return random.randint(1, sides)

def main():
    random.seed(4)
    sides = int(input("sides "))
    times = int(input("rolls "))
    tally = {}
    for s in range(1, sides + 1):
        tally[s] = 0
    for i in range(times):
        r = roll(sides)
        tally[r] += 1
    for face, n in tally.items():
        print(face, "*" * n)
    print("most:", max(tally, key=tally.get))

main()
