dishes = {
    "satay": ["nuts", "soy"],
    "omelette": ["egg", "milk"],
    "noodles": ["wheat", "soy", "egg"],
    "fruit salad": [],
}


def safe(dish, allergies):
    for a in allergies:
        if a in dishes[dish]:
            return False
    return True


allergies = [a.strip() for a in input("Allergies: ").lower().split(",")]
ok = [d for d in dishes if safe(d, allergies)]
ok.sort()
print("You can have:")
for d in ok:
    print("-", d)
