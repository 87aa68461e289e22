import sys

counts = {}
for line in sys.stdin:
    vehicle = line.strip().lower()
    if not vehicle:
        continue
    if vehicle not in counts:
        counts[vehicle] = 0
    counts[vehicle] += 1

total = sum(counts.values())
for vehicle in sorted(counts, key=counts.get, reverse=True):
    share = counts[vehicle] / total * 100
    print(f"{vehicle:8}{share:5.1f}%")
