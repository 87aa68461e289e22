names = []
while True:
    try:
        n = input("Guest: ").strip()
        if n != "":
            names.append(n.title())
    except EOFError:
        print()
        break

if len(names) == 0:
    msg = "nobody"
elif len(names) == 1:
    msg = names[0]
else:
    names.sort()
    last = names.pop()
    msg = " / ".join(names) + " & " + last
print("Table for " + msg)
for i in range(len(names)):
    print(i + 1, names[i][0])
