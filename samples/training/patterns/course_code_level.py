import re

def main():
    code = input("Module code: ")
    subject, year, lab = parse(code)
    print(subject + ", " + year_name(year) + " year" + lab)

def parse(code):
    code = code.strip().upper()
    if not (m := re.match(r"([A-Z]{2,4})[ -]?([1-4])\d\d(L)?$", code)):
        raise ValueError("not a module code")
    lab = ""
    if m.group(3) is not None:
        lab = " (lab)"
    return m.group(1), int(m.group(2)), lab

def year_name(y):
    names = ["first", "second", "third", "final"]
    return names[y - 1]

main()
