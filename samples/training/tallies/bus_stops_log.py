def read():
    d = {}
    while True:
        try:
            stop = input().title().strip()
        except EOFError:
            return d
        if stop not in d:
            d[stop] = 0
        d[stop] += 1

def main():
    stops = read()
    keys = list(stops)
    keys.sort()
    for k in keys:
        print(k, stops[k], sep=" - ")

main()
