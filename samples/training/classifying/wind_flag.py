def flag_for(knots, offshore):
    if knots >= 25:
        return "red"
    elif knots >= 15 or offshore:
        return "orange"
    elif knots > 3:
        return "green"
    else:
        return "white"


speed = float(input("Wind in knots: "))
answer = input("Blowing offshore? ").strip().lower()
offshore = answer == "yes" or answer == "y"
print("Fly the", flag_for(speed, offshore), "flag")
