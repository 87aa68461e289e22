def ok(s):
    if len(s) < 5:
        return False
    if not s[0].isalpha() or not s[1].isalpha():
        return False
    if s[2] != "-":
        return False
    if not s[3:].isdigit():
        return False
    if int(s[3:]) > 5000:
        return False
    for i in range(3, len(s) - 1):
        if s[i] == s[i + 1]:
            return False
    return True

serial = input("Serial: ")
if ok(serial) == True:
    print("Genuine")
else:
    print("Fake")
