def problem(name):
    if len(name) < 3 or len(name) > 16:
        return "must be 3 to 16 characters"
    if name.lower().startswith("team"):
        return "must not start with team"
    if name.count(" ") > 2:
        return "has too many words"
    for c in name:
        if not (c.isalpha() or c in " '"):
            return "has a strange character"
    return ""


name = input("Team name: ").strip()
why = problem(name)
if why:
    print("Sorry, the name", why)
else:
    print(f"Welcome, {name}!")
