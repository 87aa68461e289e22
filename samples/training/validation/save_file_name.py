bad = "/:*?"

def allowed(f):
    if f.count(".") != 1:
        return "needs exactly one dot"
    name, ext = f.split(".", 1)
    if name == "":
        return "no name"
    if len(name) > 8:
        return "name too long"
    for ch in name:
        if ch in bad:
            return "bad character"
    if ext.lower() != "sav" and ext.lower() != "bak":
        return "wrong ending"
    return "ok"

print(allowed(input("Save as: ")))
