def ending(word, n=2):
    word = word.strip(".,!?")
    return word[-n:]

def main():
    poem = input("Poem: ").lower()
    groups = {}
    for w in poem.split():
        e = ending(w)
        groups.setdefault(e, set()).add(w)
    rhymes = []
    for e, ws in groups.items():
        if len(ws) > 1:
            rhymes.append([e, len(ws)])
    rhymes.sort()
    if rhymes == []:
        print("free verse")
        return
    first = rhymes[0]
    print("first rhyme -" + first[0], "x", first[1])

main()
