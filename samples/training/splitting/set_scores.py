line = input("Sets (like 6-4 3-6): ")
mine = 0
theirs = 0
for one_set in line.split():
    a, b = one_set.split("-")
    if int(a) > int(b):
        mine += 1
    elif int(b) > int(a):
        theirs += 1

if mine > theirs:
    print(f"Won {mine}-{theirs}")
elif mine == theirs:
    print("Unfinished")
else:
    print(f"Lost {mine}-{theirs}")
