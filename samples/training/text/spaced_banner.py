word = input("Banner: ").upper()
print("*", end=" ")
for ch in word:
    print(ch, end=" ")
print("*")
