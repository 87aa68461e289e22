rooms = {
    1: ("Fossils", "ground"),
    2: ("Mummies", "first"),
    3: ("Clocks", "first"),
    4: ("Rockets", "top"),
}


def find(wanted):
    if wanted.isdigit():
        return rooms.get(int(wanted))
    for title, floor in rooms.values():
        if wanted.lower() in title.lower():
            return title, floor
    return None


room = find(input("Room number or name: ").strip())
if room is None:
    print("Ask at the desk")
else:
    print(f"{room[0]} is on the {room[1]} floor")
