class Card:
    FARE = 1.75

    def __init__(self, owner, credit):
        self.owner = owner
        self.credit = credit
        self.trips = []

    def tap(self, stop):
        if self.credit < Card.FARE:
            return False
        self.credit -= Card.FARE
        self.trips.append(stop)
        return True

    def summary(self):
        return self.owner + ": " + " > ".join(self.trips)

who, money = input("Name and credit: ").split()
card = Card(who, float(money))
for s in input("Stops: ").split(","):
    ok = card.tap(s)
    if ok == False:
        print("declined at", s)
print(card.summary().upper())
print(f"{card.credit:.2f}")
