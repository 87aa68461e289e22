answer = input("Save before closing? ")

if answer.lower().startswith("y"):
    print("Saved")
elif answer.lower().startswith("n"):
    print("Thrown away")
elif answer.lower() == "cancel":
    print("Still open")
else:
    print("Pardon?")
