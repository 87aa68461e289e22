import re
scores = {}

def add(line):
    m = re.search(r"^(\w+): *([+-]?\d+)$", line)
    if m is None:
        print("skipped", line)
        return
    team, pts = m.groups()
    scores[team] = scores.get(team, 0) + int(pts)

line = input()
while line != "end":
    add(line)
    line = input()

ranking = sorted(scores.items(), key=lambda p: p[1], reverse=True)
for t, s in ranking:
    print(t, s)
if ranking:
    print("Winner " + ranking[0][0])
