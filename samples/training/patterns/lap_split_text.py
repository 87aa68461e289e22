import re

s = input("Split: ")
m = re.fullmatch(r"(\d{1,2})'([0-5]\d)(?:\.(\d))?", s)
if m:
    secs = int(m.group(1)) * 60 + int(m.group(2))
    if m.group(3):
        secs += int(m.group(3)) / 10
    if secs == 0:
        print("Clock never started")
    elif secs < 60:
        print("Record!", secs)
    else:
        print(secs, "seconds")
else:
    print("Unreadable")
