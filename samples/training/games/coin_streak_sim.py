import random

def flips(n, bias):
    return random.choices(["H", "T"], weights=[bias, 100 - bias], k=n)

def longest(seq):
    best = 1
    now = 1
    for i in range(1, len(seq)):
        if seq[i] == seq[i - 1]:
            now += 1
        else:
            now = 1
        best = max(best, now)
    return best

def get_number(prompt):
    while True:
        try:
            return int(input(prompt))
        except ValueError:
            continue

random.seed(1)
n = get_number("Flips: ")
b = get_number("Heads %: ")
s = flips(n, b)
print("".join(s), s.count("H"), "heads")
print("streak over 3" if longest(s) > 3 else "short streaks")
