faces = {"J": 11, "Q": 12, "K": 13, "A": 1}
suits = {"h": "hearts", "s": "spades", "d": "diamonds", "c": "clubs"}

hand = input("Cards: ").split()
points = []
for card in hand:
    rank = card[:-1].upper()
    suit = card[-1].lower()
    if suit not in suits:
        print("skipping", card)
        continue
    if rank in faces:
        points.append(faces[rank])
    else:
        points.append(int(rank))
    print(rank, "of", suits[suit])
points.sort(reverse=True)
print("best two:", sum(points[:2]))
