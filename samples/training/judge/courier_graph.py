n, m = map(int, input().split())
adj = {i: [] for i in range(1, n + 1)}
for i in range(m):
    u, v = map(int, input().split())
    adj[u].append(v)
    adj[v].append(u)
for town in adj:
    print(town, len(adj[town]), *sorted(adj[town]))
