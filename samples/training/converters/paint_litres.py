def main():
    w = number(input("Width: "))
    h = number(input("Height: "))
    litres = w * h * 2 / 12
    print(f"Buy {litres:.1f} litres")

def number(s):
    s = s.replace("m", "")
    return float(s)

main()
