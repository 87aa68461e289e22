names = input().split()
laps = list(map(int, input().split()))
d = dict(zip(names, laps))
avg = sum(d.values()) / len(d)
good = {k: v for k, v in d.items() if v >= avg}
print(*good.keys(), sep='\n')
