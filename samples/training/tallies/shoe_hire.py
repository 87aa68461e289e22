sizes = input("Shoe sizes, with commas: ").split(",")
pairs = {}
skipped = 0
for s in sizes:
    s = s.strip()
    if not s.isdigit():
        skipped += 1
        continue
    size = int(s)
    pairs[size] = pairs.get(size, 0) + 1

for size in sorted(pairs):
    print(f"Size {size:2}: {'*' * pairs[size]}")
if skipped > 0:
    print("Skipped", skipped)
