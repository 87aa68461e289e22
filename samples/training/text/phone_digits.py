num = input("Phone: ")
clean = ""
for c in num:
    if c not in [" ", "-", "(", ")", "."]:
        clean += c
print("Dial:", clean)
