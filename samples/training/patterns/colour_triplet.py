import re

def main():
    print(validate(input("Colour: ")))

def validate(c):
    found = re.search(r"^hsl\((\d+), ?(\d+)%, ?(\d+)%\)$", c)
    if found:
        if int(found.group(1)) >= 360:
            return "hue out of range"
        for i in range(2, 4):
            if int(found.group(i)) > 100:
                return "percent out of range"
        return "fine"
    else:
        return "not a colour"

if __name__ == "__main__":
    main()
