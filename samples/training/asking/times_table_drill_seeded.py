import random
random.seed(4)

def level():
    while True:
        try:
            n = int(input("Table: "))
        except ValueError:
            continue
        else:
            if n >= 2:
                return n

t = level()
right = 0
for q in range(2):
    k = random.randint(2, t)
    ans = input(str(k) + " x " + str(t) + " = ")
    if ans.isdigit() and int(ans) == k * t:
        right += 1
    else:
        print("It is", k * t)
print(f"{right}/2")
