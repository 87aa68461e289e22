from collections import Counter

k = int(input())
birds = input().lower().split()
cnt = Counter(birds)
for b, c in cnt.most_common(k):
    print(b, '#' * c, sep='|')
