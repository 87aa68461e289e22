stock = {}
while True:
    x = input()
    if x == 'open':
        break
    item, n = x.split(': ')
    stock[item] = stock.get(item, 0) + int(n)
while True:
    x = input()
    if x == 'shut':
        break
    if x in stock:
        stock[x] -= 1
for k in list(stock):
    if stock[k] <= 0:
        del stock[k]
print(len(stock), sum(stock.values()))
