def main():
    code = input("New door code: ").strip()
    print("Good code" if strong(code) else "Too easy")


def strong(code):
    if len(code) != 5 or not code.isdigit():
        return False
    if code in "0123456789" or code in "9876543210":
        return False
    for i in range(len(code) - 1):
        if code[i] == code[i + 1]:
            return False
    return code != code[::-1]


main()
