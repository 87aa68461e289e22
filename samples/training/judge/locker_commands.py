lockers = input().split()
cmd = input()
while cmd != "close":
    p = cmd.split()
    if p[0] == "put":
        lockers.insert(int(p[2]), p[1])
    elif p[0] == "take":
        if p[1] in lockers:
            lockers.remove(p[1])
    elif p[0] == "swap":
        i, j = int(p[1]), int(p[2])
        lockers[i], lockers[j] = lockers[j], lockers[i]
    cmd = input()
print(*lockers)
