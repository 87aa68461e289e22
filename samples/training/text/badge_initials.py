def initials(full):
    parts = full.split()
    letters = []
    for p in parts:
        letters.append(p[0].upper())
    return ".".join(letters)

def badge(name, year):
    code = initials(name) + "-" + year[-2:]
    return code, len(code)

def main():
    name = input("Name: ")
    year = input("Year joined: ").strip()
    text, width = badge(name, year)
    print("=" * width)
    print(text)
    #print(width)

main()
