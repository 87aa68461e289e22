def strong(p):
    if len(p) < 8:
        return False
    if " " in p:
        return False
    digit = False
    big = False
    for i in range(len(p)):
        if p[i].isdigit():
            digit = True
        if p[i].isupper():
            big = True
        if i > 0 and p[i] == p[i - 1]:
            return False
    return digit and big

tries = 1
while not strong(input("Passphrase: ")):
    print("Too weak")
    tries += 1
print("Set after", tries)
