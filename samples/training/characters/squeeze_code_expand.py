code = input("Pattern (k3p2): ")
row = ""
if len(code) % 2 == 1:
    print("odd length")
else:
    for i in range(0, len(code), 2):
        stitch = code[i]
        times = code[i + 1]
        if not times.isdigit():
            print("bad count at", i + 1)
            break
        row = row + stitch * int(times)
    print(row)
    if row != "":
        print("ends with " + row[-1])
