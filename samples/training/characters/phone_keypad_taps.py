keys = {"2": "abc", "3": "def", "4": "ghi", "5": "jkl",
        "6": "mno", "7": "pqrs", "8": "tuv", "9": "wxyz", "0": " "}

def taps(letter):
    for digit, letters in keys.items():
        if letter in letters:
            return digit * (letters.index(letter) + 1)
    return "?"

def main():
    sms = input("SMS: ")
    sms = sms.lower()
    out = []
    i = 0
    while i < len(sms):
        out.append(taps(sms[i]))
        i += 1
    text = "-".join(out)
    print(text)
    print(len(text.replace("-", "")), "presses")

main()
