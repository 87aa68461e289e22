from datetime import date

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun",
          "jul", "aug", "sep", "oct", "nov", "dec"]
TODAY = date(2024, 5, 1)

def lid(s):
    mon, yr = s.split()
    number = MONTHS.index(mon[:3].lower()) + 1
    return date(int(yr), number, 1)

def main():
    while True:
        try:
            d = lid(input("On the lid: "))
            break
        except ValueError:
            print("again please")
    left = (d - TODAY).days
    if left < 0:
        print("Throw away")
    else:
        print(str(left) + " days")

main()
