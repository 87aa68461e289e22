def check_line(numbers):
    if len(numbers) != 5:
        return "Pick five numbers"
    if len(set(numbers)) < 5:
        return "No repeats"
    for n in numbers:
        if n < 1 or n > 40:
            return f"{n} is out of range"
    return None


picks = [int(x) for x in input("Your line: ").split()]
error = check_line(picks)
if error:
    print(error)
else:
    picks.sort()
    print("Ticket", "-".join(str(p) for p in picks))
