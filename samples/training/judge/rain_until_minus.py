vals = []
x = int(input())
while x != -1:
    vals.append(x)
    x = int(input())
total = sum(vals)
if vals:
    print(total / len(vals))
    print(sum(v for v in vals if v > 10))
else:
    print('dry')
