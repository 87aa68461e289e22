lst = []
done = False
while not done:
    x = input("mm: ")
    if x == "":
        done = True
    else:
        try:
            lst.append(float(x))
        except ValueError:
            print(x, "is not a number")

if len(lst) == 0:
    print("dry week")
    quit()
print("wettest", max(lst))
print("mean", round(sum(lst) / len(lst), 2))
for i in range(1, len(lst)):
    if lst[i] > lst[i - 1]:
        print("day", i + 1, "was wetter")
