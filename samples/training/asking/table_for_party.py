def ask(prompt, low, high):
    while True:
        try:
            n = int(input(prompt))
        except ValueError:
            continue
        if n >= low and n <= high:
            return n

adults = ask("Adults: ", 1, 8)
kids = ask("Children: ", 0, 6)
total = adults + kids
if total > 10:
    print("Please phone us")
elif total > 4:
    print("Large table")
elif total == 1:
    print("Counter seat")
else:
    print("Small table")
if kids > 0 and total <= 10:
    print("Crayons ready")
