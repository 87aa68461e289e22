line = input("metres and time: ")
bits = line.split(" ")
if len(bits) != 2:
    print("two things please")
else:
    metres = int(bits[0])
    t = bits[1].split(":")
    secs = int(t[0]) * 60
    if len(t) > 1:
        secs += float(t[1])
    if metres != 0:
        pace = secs / metres * 500
        print("pace", round(pace, 1))
    else:
        print("you did not move")
