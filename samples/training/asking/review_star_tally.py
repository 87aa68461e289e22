stars = []
while len(stars) < 3:
    r = input("Stars: ").strip()
    if r == "done":
        if len(stars) == 0:
            print("Give at least one")
            continue
        break
    if r.count("*") != len(r):
        print("Only * please")
        continue
    if len(r) == 0 or len(r) > 5:
        print("One to five")
        continue
    stars.append(len(r))

total = sum(stars)
print(len(stars), "reviews,", total, "stars")
if 1 in stars:
    print("Manager alerted")
