import random

WORDS = {"easy": ["cat", "sun", "map"], "hard": ["rhythm", "jigsaw"]}

def mask(word, shown):
    chars = list(word)
    for i in range(len(chars)):
        if i != shown:
            chars[i] = "_"
    return " ".join(chars)

def main():
    random.seed(7)
    level = input("Level: ").lower()
    if level not in WORDS.keys():
        level = "easy"
    secret = random.choice(WORDS[level])
    spot = random.randint(0, len(secret) - 1)
    print("Hint: " + mask(secret, spot))
    if input("Guess: ") == secret:
        print("yes!")
    else:
        print("it was", secret)

main()
