days = ["Monday", "Tuesday", "Wednesday", "Thursday",
        "Friday", "Saturday", "Sunday"]

today = input("Ordered on: ").strip().capitalize()
while today not in days:
    today = input("Which day? ").strip().capitalize()
wait = int(input("Days to deliver: "))

position = (days.index(today) + wait) % 7
arrives = days[position]
if arrives == "Sunday":
    arrives = "Monday"
print("Your parcel comes on " + arrives + ".")
