from datetime import date

SHOW = date(2024, 6, 15)

def main():
    born = parse(input("Born: "))
    if born is None:
        print("Invalid date")
        return
    age = (SHOW - born).days
    if age < 365:
        print("Puppy class")
    else:
        print("Adult, " + str(age // 365) + " years")

def parse(s):
    try:
        y, m, d = s.split("-")
        return date(int(y), int(m), int(d))
    except ValueError:
        return None

main()
