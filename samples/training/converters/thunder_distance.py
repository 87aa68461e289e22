# sound goes 343 m each second
secs = float(input("Seconds after flash: "))
v = 343
metres = secs * v
km = metres / 1000
print(f"{metres:,.0f} m")
print(f"about {km:.2f} km")
