import re

def expand(token):
    m = re.fullmatch(r"([kp])(\d+)?", token)
    letter = m.group(1)
    times = int(m.group(2) or 1)
    return symbol(letter) * times

def symbol(l):
    match l:
        case "k":
            return "v"
        case "p":
            return "-"

def main():
    row = ""
    for tok in input("Row: ").lower().split(","):
        row += expand(tok.strip())
    print(row, len(row))

main()
