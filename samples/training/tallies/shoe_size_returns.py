def read_sizes():
    text = input("Returned sizes: ")
    return [int(x) for x in text.split(",")]

def commonest(table):
    best = None
    most = 0
    for size, n in table.items():
        if n > most:
            best, most = size, n
    return best, most

def main():
    table = {}
    for s in read_sizes():
        try:
            table[s] += 1
        except KeyError:
            table[s] = 1
    table = dict(sorted(table.items()))
    for s in table:
        print(s, "#" * table[s])
    size, n = commonest(table)
    print(f"size {size} came back {n}x")

main()
