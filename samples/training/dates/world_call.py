offsets = {"london": 0, "lagos": 1, "tokyo": 9, "lima": -5}


def there(hour, city):
    hour = hour + offsets[city]
    note = ""
    if hour >= 24:
        hour -= 24
        note = " (next day)"
    elif hour < 0:
        hour += 24
        note = " (day before)"
    return hour, note


clock = input("Time in London: ")
city = input("City: ").strip().lower()
h, m = clock.split(":")
if city in offsets:
    new_hour, note = there(int(h), city)
    print(f"{new_hour:02}:{m} in {city.title()}{note}")
else:
    print("Unknown city")
