def channel(code, n):
    pair = code[n * 2:n * 2 + 2]
    return int(pair, 16)

while True:
    code = input("Colour: ").strip()
    code = code.lstrip("#")
    if len(code) != 6:
        print("six characters")
        continue
    try:
        rgb = [channel(code, n) for n in range(3)]
        break
    except ValueError:
        print("not hex")

light = sum(rgb) / 3
print("rgb(" + ",".join(map(str, rgb)) + ")")
print("black text" if light > 127 else "white text")
