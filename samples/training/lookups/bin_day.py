bins = {
    "glass": "green",
    "paper": "blue",
    "cardboard": "blue",
    "peelings": "brown",
    "tin can": "yellow",
}

thing = input("What are you throwing out? ")
thing = thing.strip()
thing = thing.lower()
if thing in bins:
    print("Use the " + bins[thing] + " bin.")
else:
    print("Use the black bin.")
