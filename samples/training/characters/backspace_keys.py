# a < in the recording means that backspace was pressed
recording = input("Keys: ")
typed = []
slips = 0
for key in recording:
    if key == "<":
        slips += 1
        if len(typed) > 0:
            typed.pop()
    else:
        typed.append(key)
text = "".join(typed)
print(f'You typed "{text}"')
if slips:
    print("Corrections:", slips)
