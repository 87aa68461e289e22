reading = input("Pressure (with unit): ").strip().lower()

if reading.endswith("psi"):
    bar = float(reading[:-3]) / 14.504
elif reading.endswith("kpa"):
    bar = float(reading[:-3]) / 100
elif reading.endswith("bar"):
    bar = float(reading[:-3])
else:
    bar = None

if bar is None:
    print("Unknown unit")
else:
    print(f"{bar:.1f} bar")
    if bar < 2:
        print("Pump it up!")
