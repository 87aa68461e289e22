def expiry(text):
    if len(text) != 5 or text[2] != "/":
        return "format"
    mm = text[:2]
    yy = text[3:]
    if not (mm.isdigit() and yy.isdigit()):
        return "format"
    if int(mm) == 0 or int(mm) > 12:
        return "month"
    if int(yy) < 25:
        return "expired"
    elif int(yy) == 25 and int(mm) < 6:
        return "expired"
    return "good"

res = expiry(input("Expires: "))
if res == "good":
    print("Card accepted")
else:
    print("Declined:", res)
