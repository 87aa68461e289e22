import re

KINDS = {"": "major", "m": "minor", "7": "seventh", "dim": "diminished"}

chord = input("Chord: ").strip()
match = re.search(r"^([A-G])([#b]?)(m|7|dim)?$", chord)
if match:
    name = match.group(1)
    if match.group(2) == "#":
        name += " sharp"
    elif match.group(2) == "b":
        name += " flat"
    print(name, KINDS[match.group(3) or ""])
else:
    print("I don't know that chord")
