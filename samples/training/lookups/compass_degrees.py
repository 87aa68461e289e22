d = input("Direction: ").strip().upper()
match d:
  case "N" | "NORTH":
    deg = 0
  case "E" | "EAST":
    deg = 90
  case "S" | "SOUTH":
    deg = 180
  case "W" | "WEST":
    deg = 270
  case _:
    deg = "?"
print(f"Heading {deg} degrees")
