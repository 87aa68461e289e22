def size(grams):
    if grams >= 73:
        return "XL"
    elif grams >= 63:
        return "L"
    elif grams >= 53:
        return "M"
    else:
        return "S"


def main():
    trays = {"S": 0, "M": 0, "L": 0, "XL": 0}
    for weight in input("Weights: ").split():
        trays[size(float(weight.removesuffix("g")))] += 1
    for name in trays:
        if trays[name] > 0:
            print(f"{name:<2} {'o' * trays[name]}")


main()
