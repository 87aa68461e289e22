TOP = 9
floor = 0
while True:
    ans = input("Floor (G, 1-9, q): ").strip().upper()
    if ans == "Q":
        break
    if ans == "G":
        target = 0
    elif ans.isdecimal():
        target = int(ans)
    else:
        print("beep")
        continue
    if target > TOP:
        print("no floor " + ans)
        continue
    print("moving", abs(target - floor))
    floor = target
print("Out at", floor)
