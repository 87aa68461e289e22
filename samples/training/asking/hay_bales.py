bales = int(input("Bales in the barn: "))
horses = int(input("Horses: "))
while horses <= 0:
    print("There must be a horse")
    horses = int(input("Horses: "))

week = 0
while bales >= horses * 3:
    bales = bales - horses * 3
    week = week + 1

if week == 1:
    print("Enough for 1 week")
else:
    print("Enough for " + str(week) + " weeks")
print(bales, "left over")
