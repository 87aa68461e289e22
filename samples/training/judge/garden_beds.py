beds = {}
while True:
    s = input()
    if s == "done":
        break
    bed, plant = s.split(", ")
    if bed not in beds:
        beds[bed] = []
    beds[bed].append(plant)

for b in sorted(beds):
    print(b + ": " + str(len(beds[b])))
    print(" ".join(beds[b]))
