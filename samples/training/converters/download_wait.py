UNITS = {"KB": 1000, "MB": 1000 ** 2, "GB": 1000 ** 3}

amount, unit = input("File size: ").upper().split()
speed = float(input("Megabits a second: "))

if speed <= 0:
    print("You are offline")
else:
    bits = float(amount) * UNITS[unit] * 8
    seconds = round(bits / (speed * 1000000))
    minutes, seconds = divmod(seconds, 60)
    if minutes > 0:
        print(f"{minutes} min {seconds} s")
    else:
        print(f"{seconds} s")
