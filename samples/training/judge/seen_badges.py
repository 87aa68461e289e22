n = int(input())
seen = set()
for i in range(n):
    x = input().strip()
    if x in seen:
        print("again")
    else:
        seen.add(x)
        print("first")
print("total " + str(len(seen)))
