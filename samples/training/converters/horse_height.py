# horses are measured in hands, written like 14.2
text = input("Height in hands: ").strip()
if "." in text:
    hands, inches = text.split(".")
else:
    hands = text
    inches = "0"
total = int(hands) * 4 + int(inches)
metres = total * 2.54 / 100
if int(inches) > 3:
    print("A hand only has 4 inches")
elif total <= 58:
    print(f"Pony, {metres:.2f} m")
else:
    print(f"Horse, {metres:.2f} m")
