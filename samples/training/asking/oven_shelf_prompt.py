def get_int(prompt, low, high):
    while True:
        x = input(prompt)
        if not x.isdigit():
            print("digits only")
            continue
        x = int(x)
        if low <= x <= high:
            return x
        print("between", low, "and", high)

shelves = ["top", "middle", "bottom"]
n = get_int("Shelf: ", 1, 3)
trays = get_int("Trays: ", 1, 6)
print("Use the " + shelves[n - 1] + " shelf")
print(60 // trays, "minutes for each")
