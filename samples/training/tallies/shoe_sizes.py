sizes = []
try:
    while True:
        sizes.append(int(input("Size: ")))
except EOFError:
    pass

sizes = sorted(sizes)
done = []
for s in sizes:
    if s not in done:
        print(f"size {s}: {sizes.count(s)} pairs")
        done.append(s)
