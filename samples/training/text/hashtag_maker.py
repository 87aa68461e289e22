def tag(t):
    t = t.title()
    t = t.replace(" ", "")
    t = t.replace("'", "")
    return "#" + t

def main():
    phrase = input("Phrase: ")
    result = tag(phrase)
    print(result)

main()
