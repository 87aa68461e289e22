def zigzag(text, rows):
    lines = [""] * rows
    r = 0
    for ch in text:
        for j in range(rows):
            if j == r:
                lines[j] += ch
            else:
                lines[j] += "."
        r = (r + 1) % rows
    return lines

def ask():
    word = input("word: ")
    n = int(input("rows: "))
    if n < 1: n = 1
    return word, n

w, n = ask()
pic = zigzag(w, n)
for i, l in enumerate(pic, start=1):
    print(str(i) + " " + l.upper())
