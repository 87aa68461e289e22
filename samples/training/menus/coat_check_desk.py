coats = []
while True:
  choice = input("1 leave 2 collect 3 list 4 end: ")
  match choice:
    case "1":
      coats.append(input("Name: ").title())
      print("Hanging: " + str(len(coats)))
    case "2":
      who = input("Name: ").title()
      if who not in coats:
        print("No such coat")
        continue
      coats.remove(who)
    case "3":
      print(", ".join(sorted(coats)))
    case "4":
      break
    case _:
      print("?")
if coats:
  print("Last left:", coats[-1])
