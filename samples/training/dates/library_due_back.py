from datetime import date, timedelta

LOAN = {"book": 21, "dvd": 7, "game": 10}

def read_date(txt):
    d, m, y = txt.split("/")
    return date(int(y), int(m), int(d))

def main():
    kind = input("Item: ").lower()
    if kind not in LOAN:
        print("We dont lend that")
        return
    start = read_date(input("Borrowed: "))
    due = start + timedelta(days=LOAN[kind])
    # closed on sunday
    if due.weekday() == 6:
        due += timedelta(days=1)
    print("Due " + due.strftime("%d %B"))

main()
