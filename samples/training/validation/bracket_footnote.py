def good(note):
    if note[0] != "[" or note[-1] != "]":
        return False
    inside = note[1:-1]
    if inside == "":
        return False
    prev = ""
    for c in inside:
        if c == ",":
            if prev == "," or prev == "":
                return False
        elif not c.isdigit():
            return False
        prev = c
    if prev == ",":
        return False
    return True

# print(good("[1,2]"))
x = input("Footnote: ")
print("linked" if good(x) else "plain text")
