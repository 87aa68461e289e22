done = False
while not done:
    line = input("low,high: ")
    if line.count(",") != 1:
        print("one comma needed")
        continue
    low, high = line.split(",")
    low = float(low)
    high = float(high)
    if low >= high:
        print("low must be lower")
    elif low < 5 or high > 30:
        print("outside 5-30")
    elif high - low < 2:
        print("window too narrow")
    else:
        done = True

print("Target", (low + high) / 2)
