def main():
    litres = volume(input("Tank (LxWxH cm): "))
    strength = read_percent(input("Strength: "))
    ml = dose(litres, strength)
    print(f"Add {ml:.1f} ml")

def volume(s):
    l, w, h = s.lower().split("x")
    return int(l) * int(w) * int(h) / 1000

def read_percent(p):
    p = p.replace("%", "")
    value = float(p)
    if value <= 0 or value > 100:
        raise ValueError("1-100 only")
    return value / 100

def dose(litres, strength):
    return round(litres * 0.05 / strength, 2)

main()
