import re

def double(m):
    n = int(m.group(0))
    return str(n * factor)

def serves(line):
    found = re.search(r"serves (\d+)", line, re.IGNORECASE)
    if found:
        return int(found.group(1))
    else:
        return 1

title = input("Title: ")
step = input("Ingredients: ")
factor = int(input("Times: "))
new = re.sub(r"\d+", double, step)
print(new.strip())
print("Now serves", serves(title) * factor)
