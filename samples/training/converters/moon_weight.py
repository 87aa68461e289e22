MOON = 0.165
kg = float(input("Weight on earth: "))
w = kg * MOON
print(f"{w:.1f} kg on the moon")
