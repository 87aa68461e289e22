def base_fare(zone):
    match zone:
        case "inner":
            return 2.5
        case "outer":
            return 4.0
        case "island":
            return 9.75
        case _:
            return None

def with_bike(fare, bike):
    if bike == "y":
        return fare + 1.5
    return fare

def main():
    z, b = input("Zone and bike (y/n): ").lower().split()
    f = base_fare(z)
    if f is None:
        print("No such zone")
    else:
        total = with_bike(f, b)
        print(f"Pay {total:.2f}")

main()
