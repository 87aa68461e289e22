def main():
    label = input("Label: ").strip()
    if size_ok(label) and ends_ok(label) and order_ok(label):
        print("Ship it")
    else:
        print("Relabel")

def size_ok(s):
    return 4 <= len(s) <= 7

def ends_ok(s):
    if s[-1] in "XYZ" and s[0] != "9":
        return True
    return False

def order_ok(s):
    seen_letter = False
    for c in s:
        if c.isalpha():
            seen_letter = True
        elif c.isdigit():
            if seen_letter:
                return False
        else:
            return False
    return True

main()
