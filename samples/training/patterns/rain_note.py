import re

note = input("Diary note: ").lower()
amounts = re.findall(r"(\d+(?:\.\d+)?) ?(mm|cm)\b", note)

total = 0
for number, unit in amounts:
    value = float(number)
    if unit == "cm":
        value = value * 10
    total += value

if amounts:
    print(f"Rain: {total:.1f} mm")
else:
    print("Dry day")
