def get_heat():
    while True:
        try:
            heat = int(input("Kiln temperature: "))
        except ValueError:
            print("Numbers only")
            continue
        if heat < 600 or heat > 1300:
            print("Out of range")
            continue
        return heat


heat = get_heat()
if heat >= 1200:
    print("Stoneware firing")
elif heat >= 1000:
    print("Earthenware firing")
else:
    print("Biscuit firing")
