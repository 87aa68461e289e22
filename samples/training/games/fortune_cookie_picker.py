import random

starts = ["You will", "A friend will", "Your cat will"]
ends = ["find a sock", "win a prize", "sleep late"]

def fortune():
    a = starts[random.randrange(len(starts))]
    b = ends[random.randint(0, 2)]
    return a + " " + b

def lucky(n):
    nums = random.sample(range(1, 20), n)
    return "-".join([str(x) for x in sorted(nums)])

def main():
    random.seed(9)
    count = int(input("Cookies: "))
    for i in range(count):
        print(fortune() + "!")
        print("Lucky: " + lucky(3))

main()
