import re

PAT = re.compile(r"(?:(\d+)x )?(.+) \$(\d+\.\d\d)")

def item(line):
    m = PAT.fullmatch(line)
    qty = m.group(1)
    qty = int(qty) if qty else 1
    return {"what": m.group(2), "cost": qty * float(m.group(3))}

bag = []
while True:
    l = input("Line: ").strip()
    if l.lower() == "total":
        break
    bag.append(item(l))

for thing in bag:
    print(thing["what"].ljust(12), "%.2f" % thing["cost"])
print("SUM", round(sum(t["cost"] for t in bag), 2))
