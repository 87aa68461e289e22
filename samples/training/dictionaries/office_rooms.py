rooms = {
    'reception': 101,
    'post room': 104,
    'canteen': 110,
    'accounts': 201,
    'human resources': 205,
    'library': 210,
    'sales': 301,
    'design': 305,
    'help desk': 310,
    'maintenance': 12,
    'gym': 15,
    'board room': 401,
}

place = input('Looking for: ')

if place.lower() in rooms:
    print('Room', rooms[place.lower()])
else:
    print('Ask at the door')
