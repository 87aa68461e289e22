import re

alias = input("Alias: ").strip()

if len(alias) > 16:
    print("Too long")
elif re.search(r"^[a-z]+\.[a-z-]+(\d{2})?$", alias):
    first, rest = alias.split(".", 1)
    if first == "admin" or first == "staff":
        print("Reserved")
    elif rest.endswith("-"):
        print("Ends badly")
    else:
        print("Welcome", first.title())
else:
    print("Wrong shape")
