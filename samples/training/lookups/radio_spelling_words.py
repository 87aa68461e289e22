words = {"a": "Apple", "b": "Butter", "c": "Charlie", "d": "Duff", "e": "Edward"}
digits = ["nil", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]

s = input("Call sign: ")
out = []
for c in s.lower():
    if c.isdigit():
        out.append(digits[int(c)])
    elif c == " ":
        pass
    else:
        out.append(words.get(c, "?"))
print(" ".join(out))
print(len(out), "words")
