def money(s):
    s = s.strip().removeprefix("$")
    if s.endswith("k"):
        return float(s[:-1]) * 1000
    else:
        return float(s)


def percent(p):
    p = p.rstrip("%")
    p = float(p)
    return p / 100


def main():
    pay = money(input("Salary: "))
    rise = percent(input("Rise: "))
    years = int(input("Years: "))
    for y in range(1, years + 1):
        pay = pay * (1 + rise)
        print(f"Year {y}: ${pay:,.2f}")


main()
