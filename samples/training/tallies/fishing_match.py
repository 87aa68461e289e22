catches = {}
entry = input("Catch: ")
while entry.lower() != "stop":
    angler, grams = entry.split(":")
    angler = angler.strip().title()
    if int(grams) >= 100:
        catches.setdefault(angler, []).append(int(grams))
    entry = input("Catch: ")

if not catches:
    print("Nothing worth weighing")
for angler in sorted(catches):
    fish = catches[angler]
    print(f"{angler}: {len(fish)} fish, {sum(fish) / 1000:.2f} kg")
