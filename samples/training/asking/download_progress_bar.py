def main():
    done, size = get()
    pct = round(done / size * 100)
    if done == size:
        print("Complete")
    elif pct == 0:
        print("Starting")
    else:
        print("#" * (pct // 10), str(pct) + "%")

def get():
    while True:
        text = input("Progress: ").strip()
        if not text.endswith("MB"):
            continue
        try:
            x, y = text.replace("MB", "").split("/")
            x = int(x)
            y = int(y)
        except ValueError:
            continue
        if y > 0 and x <= y and x >= 0:
            return x, y

main()
