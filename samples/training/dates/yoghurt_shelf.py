from datetime import datetime, timedelta

keeps = {"milk": 7, "yoghurt": 14, "cheese": 30}

food = input("Food: ").lower()
opened = input("Opened on: ")
try:
    start = datetime.strptime(opened, "%d.%m.%Y")
    end = start + timedelta(days=keeps[food])
    print("Use by", end.strftime("%d %b"))
except KeyError:
    print("I don't know that food")
except ValueError:
    print("Bad date")
