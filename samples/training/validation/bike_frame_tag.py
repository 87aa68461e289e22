def main():
    tag = input("Frame tag: ")
    if is_valid(tag):
        print("Registered")
    else:
        print("Rejected")

def is_valid(t):
    if len(t) < 5 or len(t) > 8:
        return False
    if not t[0].isdigit():
        return False
    if not t[-1].isalpha():
        return False
    for c in t:
        if c in " .,!":
            return False
    if "000" in t:
        return False
    return True

if __name__ == "__main__":
    main()
