short = {"brb": "be right back", "idk": "I don't know",
         "ty": "thank you", "u": "you"}


def expand(word):
    tail = ""
    while word and word[-1] in ".,!?":
        tail = word[-1] + tail
        word = word[:-1]
    return short.get(word.lower(), word) + tail


def main():
    words = input("Text: ").split()
    print(" ".join(map(expand, words)))


main()
