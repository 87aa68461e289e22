def allowed(name):
    if not 4 <= len(name) <= 12:
        return False
    if name[0].isdigit():
        return False
    for c in name:
        if not (c.isalnum() or c == "_"):
            return False
    if "__" in name:
        return False
    return True


name = input("Network name: ")
if allowed(name):
    print("Saved")
else:
    print("Pick another name")
