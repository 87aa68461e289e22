def read_pages():
    while True:
        try:
            page, total = input("Page x of y: ").split(" of ")
            page = int(page)
            total = int(total)
            if page > total:
                raise ValueError
            return page / total
        except (ValueError, ZeroDivisionError):
            print("Say it like 10 of 200")


share = read_pages()
blocks = round(share * 10)
print("#" * blocks + "-" * (10 - blocks))
if share == 1:
    print("Finished!")
else:
    print(f"{share:.0%} read")
