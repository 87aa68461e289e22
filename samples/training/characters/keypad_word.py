keys = {"2": "abc", "3": "def", "4": "ghi", "5": "jkl",
        "6": "mno", "7": "pqrs", "8": "tuv", "9": "wxyz"}


def digit_for(letter):
    for digit, letters in keys.items():
        if letter in letters:
            return digit
    return letter


number = ""
for c in input("Advertised number: ").lower():
    if c == " " or c == "-":
        continue
    number += digit_for(c)
print("Dial", number[:4], number[4:])
