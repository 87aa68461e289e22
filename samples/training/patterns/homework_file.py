import re

SUBJECTS = {"ma": "Maths", "en": "English", "sc": "Science"}

filename = input("File name: ").strip()
m = re.search(r"^([a-z]+)_([a-z]{2})(\d+)\.(pdf|docx?)$", filename.lower())
if m and m.group(2) in SUBJECTS:
    pupil = m.group(1).capitalize()
    subject = SUBJECTS[m.group(2)]
    week = int(m.group(3))
    print(f"{pupil}: {subject}, week {week}")
else:
    print("Please rename your file")
