import re
import sys

def main():
    label = input("Label: ")
    info = read(label)
    if info == None:
        print("Unreadable")
        sys.exit()
    colour, litres = info
    print(colour.title(), "covers", round(litres * 12), "m2")

def read(label):
    pattern = r"(?P<colour>[a-z ]+) (?P<size>\d+(\.\d+)?)(?P<unit>ml|l)"
    m = re.match(pattern, label.lower())
    if m:
        size = float(m.group("size"))
        if m.group("unit") == "ml":
            size = size / 1000
        return m.group("colour"), size

main()
