def get_pages():
    while True:
        x = input("Pages: ")
        parts = x.split("-")
        if len(parts) != 2:
            continue
        if not parts[0].isdigit() or not parts[1].isdigit():
            continue
        first = int(parts[0])
        last = int(parts[1])
        if first == 0:
            continue
        if first > last or last > 300:
            continue
        return first, last

f, l = get_pages()
n = l - f + 1
print(n, "pages")
if n % 2 == 1:
    print("last sheet is one sided")
