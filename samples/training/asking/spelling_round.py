words = ["rhythm", "island", "queue"]
score = 0

for number, word in enumerate(words, start=1):
    tries = 0
    while tries < 2:
        attempt = input(f"Word {number}: ").strip().lower()
        if attempt == word:
            score += 2 - tries
            break
        tries += 1
        print("Not quite")
    else:
        print("It was", word)

print(f"Score: {score}/{len(words) * 2}")
