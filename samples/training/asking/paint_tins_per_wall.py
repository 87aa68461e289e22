import math
while True:
    s = input("Wall (width x height): ")
    try:
        w, h = s.lower().split("x")
        area = float(w) * float(h)
        cover = int(input("m2 per tin: "))
        tins = area / cover
    except (ValueError, ZeroDivisionError):
        print("try again")
    else:
        break
tins = math.ceil(tins)
print("Buy " + str(tins) + " tins")
