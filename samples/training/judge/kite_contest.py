n=int(input())
res=[]
for _ in range(n):
    nm,h=input().split()
    res.append((nm,int(h)))
res.sort(key=lambda x:(-x[1],x[0]))
for nm,h in res[:3]:
    print(nm,h)
