WORDS = {
    "a": "Alfa", "b": "Bravo", "c": "Charlie", "d": "Delta",
    "e": "Echo", "f": "Foxtrot", "0": "Zero", "1": "One",
    "2": "Two", "3": "Three",
}

code = input("Gate code: ").lower()
spoken = []
for ch in code:
    if ch in WORDS:
        spoken.append(WORDS[ch])
    elif not ch.isspace():
        spoken.append("(" + ch + ")")
print(*spoken, sep=" - ")
