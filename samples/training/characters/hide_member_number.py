userinput = input("Member no: ")
userinput = userinput.replace(" ", "")
# keep the last 3
if len(userinput) <= 3:
    print("too short")
else:
    chars = list(userinput)
    added = 0
    for i in range(len(chars) - 3):
        if chars[i].isdigit():
            added = added + int(chars[i])
        chars[i] = "*"
    print("".join(chars))
    print("check " + str(added % 9))
