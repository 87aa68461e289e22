import random
random.seed(11)

def get_names():
    names = []
    for n in input("Names: ").split(","):
        names.append(n.strip().title())
    return names

def draw(people, k):
    if k > len(people):
        k = len(people)
    winners = random.sample(people, k)
    winners.sort()
    return winners

def main():
    people = get_names()
    prizes = int(input("Prizes: "))
    w = draw(people, prizes)
    for i in range(len(w)):
        print(str(i + 1) + ". " + w[i])

main()
