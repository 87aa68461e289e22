def main():
    stub = input("Stub: ").upper()
    if check(stub) == True:
        print("In the draw")
    else:
        print("Void")

def check(s):
    if len(s) == 6:
        if s[0] in "RGB":
            if s[1:].isdigit():
                if s[1] == "0":
                    return False
                total = 0
                for d in s[1:5]:
                    total += int(d)
                if total % 10 != int(s[5]):
                    return False
                return True
    return False

main()
