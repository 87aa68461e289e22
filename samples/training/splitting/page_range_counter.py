pages = input("Pages to print: ")
count = 0
picked = []
for piece in pages.split(","):
    piece = piece.strip()
    if piece == "":
        continue
    if "-" in piece:
        a, b = map(int, piece.split("-"))
    else:
        a = b = int(piece)
    for p in range(a, b + 1):
        picked.append(str(p))
        count = count + 1
print(" ".join(picked))
print(count, "sheets cost", count * 5, "p")
