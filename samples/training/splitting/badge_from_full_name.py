full = input("Name: ").strip()
if full == "":
    print("VISITOR")
    exit()
words = full.split()
first = words[0].capitalize()
last = words[-1]
letters = ""
for w in words:
    letters += w[0].upper()
#print(words)
print(first, last[0].upper() + ".")
print(letters + "-" + str(len(full)))
print("=" * len(first))
