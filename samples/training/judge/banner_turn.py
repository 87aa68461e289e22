rows = []
n = int(input())
for i in range(n):
  rows.append(input().split())
cols = list(zip(*rows))
for i, c in enumerate(cols, 1):
  c = list(c)
  c.reverse()
  print(str(i) + ')', *c)
