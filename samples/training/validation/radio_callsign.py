import sys


def check(sign):
    if "-" not in sign:
        raise ValueError("needs a dash")
    club, number = sign.split("-", 1)
    if not club.isalpha() or len(club) != 3:
        raise ValueError("club is three letters")
    if not number.isdigit() or int(number) > 50:
        raise ValueError("boat is a number up to 50")
    return f"{club.upper()}-{int(number):02}"


try:
    print("Calling", check(input("Call sign: ").strip()))
except ValueError as err:
    print("Rejected:", err)
    sys.exit()
