code = input().strip()
digs = [int(c) for c in code if c.isdigit()]
half = len(digs) // 2
print(sum(digs[:half]), sum(digs[half:]))
print(max(digs, default=0))
