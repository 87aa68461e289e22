days = ['mon', 'tue', 'wed', 'thu', 'fri']
tot = [0, 0, 0, 0, 0]
n = int(input())
for i in range(n):
    d, amount = input().split(', ')
    tot[days.index(d.lower())] += float(amount)
top = max(tot)
print(days[tot.index(top)], f'{top:.2f}')
