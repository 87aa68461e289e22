def fix(s):
    s = s.strip()
    if not s:
        return "(nothing)"
    s = s[0].upper() + s[1:]
    if s[-1] not in ".!?":
        s += "."
    return s

def doubles(s):
    n = 0
    i = 0
    while i < len(s) - 1:
        if s[i] == s[i + 1]:
            n += 1
        i += 1
    return n

text = fix(input("Say: "))
print(text)
print("Double letters: " + str(doubles(text)))
