c = 299792
dist = int(input("Distance in km: "))
t = round(dist / c, 2)
print("The signal takes", t, "seconds")
