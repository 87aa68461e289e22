from collections import defaultdict
clubs = defaultdict(set)
n = int(input())
for i in range(n):
    who, what = input().split(' - ')
    clubs[what].add(who)
for c, ppl in sorted(clubs.items(), key=lambda kv: (-len(kv[1]), kv[0])):
    print(c, len(ppl), *sorted(ppl))
