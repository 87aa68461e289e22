g = {"mercury": 3.7, "venus": 8.87, "earth": 9.81, "moon": 1.62, "mars": 3.71,
     "jupiter": 24.79, "saturn": 10.44, "uranus": 8.69, "neptune": 11.15, "pluto": 0.62}
where = input("Planet: ").strip().lower()
mass = float(input("Mass: "))
if where in g:
    force = mass * g[where]
    print(f"{force:,.1f} N on {where.title()}")
else:
    print("Unknown planet")
