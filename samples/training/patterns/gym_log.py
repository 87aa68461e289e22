import re

pattern = r"([a-z ]+) (\d+)x(\d+) @ ?(\d+\.?\d*)kg"
lifted = 0
for _ in range(int(input("How many exercises? "))):
    m = re.match(pattern, input().lower())
    if not m:
        print("Skipped a line")
        continue
    name, sets, reps, kg = m.groups()
    volume = int(sets) * int(reps) * float(kg)
    print(f"{name.title()}: {volume:.0f} kg")
    lifted += volume
print(f"Altogether {lifted:.0f} kg")
