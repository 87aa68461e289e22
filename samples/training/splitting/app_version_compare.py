have = input("Installed: ").lstrip("v").split(".")
need = [2, 4, 1]

while len(have) < 3:
    have.append("0")

result = "same"
for i in range(len(need)):
    try:
        part = int(have[i])
    except ValueError:
        part = 0
    if part > need[i]:
        result = "newer"
        break
    elif part < need[i]:
        result = "older"
        break
print(".".join(have) + " is " + result)
