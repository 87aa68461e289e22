def to_kmh(k):
    return round(k * 1.852)

def main():
    knots = float(input("Knots: "))
    speed = to_kmh(knots)
    print("Speed:", speed, "km/h")

main()
