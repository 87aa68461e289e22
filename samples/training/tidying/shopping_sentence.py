def with_article(thing):
    if thing.endswith("s"):
        return "some " + thing
    if thing[0] in "aeiou":
        return "an " + thing
    return "a " + thing


things = []
for raw in input("In the bag: ").split(";"):
    raw = raw.strip().lower()
    if raw:
        things.append(with_article(raw))

if len(things) == 0:
    print("The bag is empty.")
else:
    print("I packed " + " plus ".join(things) + ".")
