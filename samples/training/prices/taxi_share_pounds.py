def pounds(d):
    d = d.replace("£", "")
    d = d.replace(",", "")
    return float(d)

def main():
    fare = pounds(input("Fare? "))
    people = int(input("People? "))
    if people == 0:
        print("Nobody pays")
    else:
        each = fare / people
        print(f"£{each:.2f} each")

main()
