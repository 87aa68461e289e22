import re

seen = []
while True:
    try:
        line = input("> ")
    except EOFError:
        break
    for name in re.findall(r"(?:^|\s)@(\w+)", line):
        name = name.lower()
        if name not in seen:
            seen.append(name)

seen.sort()
print("Pinged:", ", ".join(seen))
