def to_cm(feet, inches=0):
    total = feet * 12 + inches
    return total * 2.54

h = input("Height: ")
h = h.replace('"', "")
if "'" in h:
    f, i = h.split("'")
    if i == "":
        i = "0"
    cm = to_cm(int(f), float(i))
else:
    cm = float(h)
cm = round(cm)
if cm >= 140:
    print(f"{cm} cm, you may ride")
else:
    print(f"{140 - cm} cm to go")
