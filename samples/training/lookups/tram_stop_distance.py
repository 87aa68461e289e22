stops = {
    "harbour": 0,
    "mill": 3,
    "college": 7,
    "zoo": 12,
}

def gap(a, b):
    return abs(stops[a] - stops[b])

trip = input("from-to: ").lower()
if trip.count("-") != 1:
    print("Write it like mill-zoo")
else:
    a, b = trip.split("-")
    a = a.strip()
    b = b.strip()
    try:
        km = gap(a, b)
        print(f"{km} km, {km * 2} min")
    except KeyError:
        print("Unknown stop")
