def yes(question):
    answer = input(question).strip().lower()
    return answer == "y" or answer == "yes"


age = int(input("Age: "))
weight = float(input("Weight: "))
ill = yes("Ill this week? ")

reasons = []
if age < 17 or age > 65:
    reasons.append("age")
if weight < 50:
    reasons.append("weight")
if ill:
    reasons.append("illness")

if reasons:
    print("Not today because of " + " and ".join(reasons))
else:
    print("Thank you, take a seat")
