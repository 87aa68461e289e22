AIRLINES = ["BA", "KL", "QF", "LH"]

flight = input("Flight: ").upper().replace(" ", "")
letters = flight[:2]
digits = flight[2:]
valid = True

if letters not in AIRLINES:
    valid = False
if not digits.isdigit() or len(digits) > 4:
    valid = False
elif digits[0] == "0":
    valid = False

if valid:
    print(f"Tracking {letters} {digits}")
else:
    print("No such flight")
