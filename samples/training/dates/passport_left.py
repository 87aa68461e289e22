from datetime import date

TODAY = date(2024, 3, 15)


def read_date(text):
    day, month, year = text.split("/")
    return date(int(year), int(month), int(day))


try:
    expiry = read_date(input("Passport expires (d/m/y): "))
except ValueError:
    print("That is not a date")
else:
    left = (expiry - TODAY).days
    if left < 0:
        print("Expired")
    elif left < 180:
        print(f"Renew now, {left} days left")
    else:
        print("Fine for travel")
