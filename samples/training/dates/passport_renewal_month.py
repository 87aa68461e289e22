months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun",
          "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]

while True:
    d = input("Issued: ").strip()
    try:
        if "." in d:
            m, y = d.split(".")
            m = int(m)
        elif " " in d:
            word, y = d.split(" ")
            m = months.index(word.title()) + 1
        else:
            continue
        y = int(y)
        if m < 1 or m > 12:
            continue
        break
    except ValueError:
        pass

print("Renew in", months[m - 1], y + 10)
