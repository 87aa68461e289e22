def load():
    groups = []
    while (line := input("Group: ")) != "":
        leader, size = line.rsplit(" ", maxsplit=1)
        groups.append((leader, int(size)))
    return groups

def fit(groups, seats):
    on = []
    for leader, size in groups:
        if size <= seats:
            on.append(leader)
            seats -= size
    return on, seats

def main():
    g = load()
    g.sort(key=lambda x: x[1], reverse=True)
    names, free = fit(g, 12)
    print("On board: " + ", ".join(names))
    print(free, "free")

main()
