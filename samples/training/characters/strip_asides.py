sentence = input("Sentence: ")
short = ""
i = 0
while i < len(sentence):
    if sentence[i] == "(":
        while i < len(sentence) and sentence[i] != ")":
            i += 1
    else:
        short += sentence[i]
    i += 1
short = short.replace("  ", " ").replace(" .", ".")
print(short.strip())
