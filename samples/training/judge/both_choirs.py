a = set(input().split())
b = set(input().split())
both = a & b
rest = (a | b) - both
print(len(both))
print(*sorted(rest), sep=', ')
