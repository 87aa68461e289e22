word = input("Word: ")
pos = input("Position: ")
new = input("Letter: ")

if not pos.isdigit():
    print("position must be a number")
    exit()
pos = int(pos)
if pos < 1 or pos > len(word):
    print("outside the word")
    exit()
if len(new) == 0:
    new = "_"

letters = list(word)
old = letters[pos - 1]
letters[pos - 1] = new[0]
word = "".join(letters)
print(word, "(was " + old + ")")
