import re


def main():
    sentence = input("Sentence: ")
    fixed, n = undouble(sentence)
    print(fixed)
    if n == 1:
        print("1 repeat removed")
    elif n > 1:
        print(n, "repeats removed")


def undouble(s):
    return re.subn(r"\b(\w+)\s+\1\b", r"\1", s, flags=re.I)


main()
