t = [int(i) for i in input().split()]
d = [abs(t[i+1] - t[i]) for i in range(len(t) - 1)]
if len(d) == 0:
    print(0)
else:
    print(max(d), d.index(max(d)) + 1)
