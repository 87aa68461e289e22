herbs = [
    {"name": "basil", "days": 7},
    {"name": "parsley", "days": 21},
    {"name": "thyme", "days": 18},
    {"name": "lemon balm", "days": 12},
    {"name": "dill", "days": 10},
    {"name": "sage", "days": 15},
    {"name": "coriander", "days": 9},
    {"name": "mint", "days": 13},
    {"name": "chives", "days": 14},
    {"name": "rosemary", "days": 25},
]
want = input("Herb: ")
for h in herbs:
    if h["name"] == want.strip().lower():
        print(f"Sprouts in {h['days']} days")
