import re

def kind(move):
    if move == "O-O" or move == "O-O-O":
        return "castling"
    m = re.search(r"^([KQRBN])?(x)?[a-h]([1-8])\+?$", move)
    if m is None:
        return "illegal"
    if m.group(2):
        return "capture"
    if m.group(1) is None and m.group(3) == "8":
        return "promotion"
    return "quiet move"

mv = input("Move: ").strip()
print(kind(mv))
