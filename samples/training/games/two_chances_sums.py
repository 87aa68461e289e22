sums = [(6, 7), (8, 4)]
score = 0
for a, b in sums:
    wrong = 0
    while True:
        ans = input(f"{a} x {b}? ")
        if ans == "skip":
            print("Skipped")
            break
        if ans == str(a * b):
            if wrong == 0:
                score += 1
            score += 1
            break
        wrong += 1
        if wrong == 2:
            print("It was", a * b)
            break
        print("Once more")
print("Points", score)
