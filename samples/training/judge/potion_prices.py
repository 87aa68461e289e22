price = {}
for i in range(int(input())):
    a = input().split(': ')
    price[a[0]] = int(a[1])
order = input().split()
bill = 0
for it in order:
    bill += price.get(it, 0)
print(bill)
print(max(price, key=price.get))
