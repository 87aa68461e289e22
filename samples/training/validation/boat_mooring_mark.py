def main():
    mark = input("Mark: ")
    if is_valid(mark):
        print("Valid mark")
    else:
        print("Invalid mark")


def is_valid(s):
    if len(s) < 4:
        return False
    if s.count("-") != 1:
        return False
    i = s.find("-")
    left = s[:i]
    right = s[i + 1:]
    if not left.isdigit():
        return False
    if left.startswith("0"):
        return False
    if not right.isalpha() or len(right) > 3:
        return False
    if "O" in right or "I" in right:
        return False
    return True


main()
