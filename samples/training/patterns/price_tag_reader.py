import re

def main():
    while True:
        tag = input("Tag: ").strip()
        m = re.match(r"^EUR ?(0|[1-9]\d*),(\d{2})$", tag, re.IGNORECASE)
        if m:
            cents = int(m[1]) * 100 + int(m[2])
            if cents == 0:
                print("Nothing is free")
                continue
            break
        else:
            print("Scan again")
    print(cents, "cents")

main()
