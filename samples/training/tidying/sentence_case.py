def fix(text):
    out = []
    start = True
    for word in text.lower().split():
        if start or word == "i" or word.startswith("i'"):
            word = word.capitalize()
        out.append(word)
        start = word[-1] in ".!?"
    result = " ".join(out)
    if not start:
        result += "."
    return result


def main():
    print(fix(input("Draft: ")))


if __name__ == "__main__":
    main()
