owed = 12
paid = 0
while True:
    print("Still needed:", owed - paid)
    t = int(input("Token: "))
    if t != 1 and t != 4 and t != 6:
        print("Not a token")
        continue
    paid = paid + t
    if paid >= owed:
        break

if paid > owed:
    print("Credit", paid - owed)
else:
    print("No credit")
print("Washing")
