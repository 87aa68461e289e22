import re


def volume(text):
    m = re.search(r"^(\d+) *x *(\d+) *x *(\d+)$", text)
    if m:
        a, b, c = m.groups()
        return int(a) * int(b) * int(c) / 1000
    return None


litres = volume(input("Box in cm: ").strip().lower())
if litres is None:
    print("Write it like 30x20x10")
else:
    print(f"Holds {litres:.1f} litres")
