items = input().split(';')
k = int(input())
pages = (len(items) + k - 1) // k
for p in range(pages):
    part = items[p * k:(p + 1) * k]
    print('page ' + str(p + 1), *part)
