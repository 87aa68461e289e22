class Plant:
  def __init__(self, name):
    self.name = name
    self.damp = 3

  def act(self, what):
    if what == "water":
      self.damp += 2
    elif what == "sun":
      self.damp -= 2

  def mood(self):
    if self.damp < 1:
      return "thirsty"
    elif self.damp <= 5:
      return "happy"
    else:
      return "soggy"

  def report(self):
    print(self.name + " is " + self.mood())

fern = Plant(input("Name? ").title())
for a in input("Week: ").split():
  fern.act(a)
fern.report()
