NOTES = "C C# D D# E F F# G G# A A# B".split()
FLATS = {"Db": "C#", "Eb": "D#", "Gb": "F#", "Ab": "G#", "Bb": "A#"}


def move(note, frets):
    note = note.capitalize()
    if note in FLATS:
        note = FLATS[note]
    return NOTES[(NOTES.index(note) + frets) % len(NOTES)]


capo = int(input("Capo on fret: "))
for note in input("Notes: ").split():
    try:
        print(move(note, capo), end=" ")
    except ValueError:
        print("?", end=" ")
print()
