number = input("Gift card number: ")
number = number.replace(" ", "")
number = number.replace("-", "")

shown = ""
for i in range(len(number)):
    if i > 0 and i % 3 == 0:
        shown += " "
    if i < len(number) - 2:
        shown += "#"
    else:
        shown += number[i]
print("Card:", shown)
