best = {}
s = input()
while not s == 'finish':
    team, rnd, pts = s.split('/')
    pts = int(pts)
    if team not in best or pts > best[team][1]:
        best[team] = (rnd, pts)
    s = input()
for t, (r, p) in best.items():
    print(t, r, p, sep=' | ')
