def read_author():
    while True:
        raw = input("Surname, First: ").strip()
        if "," not in raw:
            continue
        bits = raw.replace(",", " ").split()
        if len(bits) != 2:
            continue
        if not bits[0].isalpha() or not bits[1].isalpha():
            continue
        return bits[0], bits[1]

sur, first = read_author()
code = sur[:3].upper()
if len(code) < 3:
    code = code.ljust(3, "X")
print("Shelf", code + "-" + first[0].upper())
