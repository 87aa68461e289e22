from itertools import combinations
coins = list(map(int, input().split(',')))
goal = int(input())
ok = [p for p in combinations(coins, 2) if sum(p) == goal]
print(len(ok))
for x, y in ok:
  print(x, y, sep='+')
