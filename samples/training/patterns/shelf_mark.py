import re
import sys

mark = input("Shelf mark: ")
mark = mark.strip()
m = re.fullmatch(r"(\d{3})(\.\d+)? ([A-Za-z]{3})", mark)
if m is None:
    print("Cannot read that mark")
    sys.exit()

number = int(m.group(1))
if number < 500:
    floor = "ground"
else:
    floor = "first"
print(f"Go to the {floor} floor, look for {m.group(3).upper()}")
