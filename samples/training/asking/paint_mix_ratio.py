def main():
    blue, white = ask()
    share = blue / (blue + white)
    if share == 1:
        print("pure blue")
    elif share >= 0.75:
        print("navy")
    elif share >= 0.4:
        print("sky")
    else:
        print("ice")

def ask():
    while True:
        try:
            b, w = input("blue:white ").split(":")
            b, w = int(b), int(w)
        except ValueError:
            print("Use a colon")
        else:
            if b <= 0 or w < 0:
                print("Impossible mix")
            else:
                return b, w

main()
