fabric = input("Fabric: ").strip().lower()
colour = input("Colour: ").strip().lower()

if "wool" in fabric or "silk" in fabric:
    setting = "hand wash"
elif colour in ("white", "cream") and fabric == "cotton":
    setting = "60 degrees"
elif colour.startswith("dark") or colour == "black":
    setting = "30 degrees, inside out"
else:
    setting = "40 degrees"

print("Setting:", setting)
