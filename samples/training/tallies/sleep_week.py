from statistics import mean

nights = []
while len(nights) < 4:
    try:
        hours = float(input(f"Night {len(nights) + 1}: "))
    except ValueError:
        print("Hours, as a number")
    else:
        if 0 <= hours <= 24:
            nights.append(hours)

short = [h for h in nights if h < 7]
print(f"Average {mean(nights):.1f} hours")
if len(short) > 0:
    print(f"{len(short)} short, the worst was {min(short)}")
