import sys
code = "407"

def main():
    left = 3
    while left > 0:
        g = input("Try: ")
        if len(g) < 3 or len(g) > 3 or not g.isdigit():
            print("Three digits")
            continue
        if g == code:
            print("Click!")
            sys.exit()
        right = 0
        for i in range(3):
            if g[i] == code[i]:
                right += 1
        left -= 1
        if right == 0:
            print("Nothing moves")
        else:
            print(right, "in place")
    print("Jammed")

main()
