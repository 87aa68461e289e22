n, q = [int(x) for x in input().split()]
lamps = [0] * n
for i in range(q):
    k = int(input())
    lamps[k - 1] = 1 - lamps[k - 1]
print(''.join(str(x) for x in lamps))
print(lamps.count(1))
