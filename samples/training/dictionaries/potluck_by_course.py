def add_dish(menu, course, dish):
    if course in menu:
        menu[course].append(dish)
    else:
        menu[course] = [dish]

def show(menu):
    for course in sorted(menu):
        dishes = menu[course]
        dishes.sort()
        print(course.upper() + " (" + str(len(dishes)) + ")")
        print("  " + ", ".join(dishes))

def main():
    menu = {}
    try:
        while True:
            c, d = input().split("=")
            add_dish(menu, c.strip(), d.strip())
    except EOFError:
        pass
    show(menu)

main()
