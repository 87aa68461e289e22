n = int(input())
ovens = {}
for i in range(n):
    name, *t = input().split()
    ovens[name] = list(map(float, t))
q = input()
if q in ovens:
    print("{:.1f}".format(sum(ovens[q]) / len(ovens[q])))
else:
    print("?")
