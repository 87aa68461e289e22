MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun",
          "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def best_before(month, year):
    month = month + 9
    if month > 12:
        month -= 12
        year += 1
    return f"{MONTHS[month - 1]} '{year % 100:02d}"


month, year = input("Jam made (month.year): ").split(".")
if 1 <= int(month) <= 12:
    print("Eat by", best_before(int(month), int(year)))
else:
    print("No such month")
