import re

text = input("Roll: ").strip().lower()
match = re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", text)
if match is None:
    print("Try something like 2d6+1")
else:
    count = int(match.group(1) or 1)
    sides = int(match.group(2))
    bonus = 0
    if match.group(3):
        bonus = int(match.group(3))
    print("From", count + bonus, "to", count * sides + bonus)
