book = {"mum": "555-0101"}

def add():
    name, number = input("name number: ").rsplit(" ", 1)
    book[name.lower()] = number

def look(name):
    return book.get(name, "not saved")

def delete(name):
    if name in book:
        del book[name]
        print("gone")

running = True
while running:
    c = input("a/l/d/q: ").lower()[:1]
    if c == "a":
        add()
    elif c == "l":
        print("Number: " + look(input("Who: ")))
    elif c == "d":
        delete(input("Who: "))
    elif c == "q":
        running = False
print(len(book), "saved")
