stamps = {"letter": 0.85, "large": 1.55, "parcel": 3.49, "card": 0.6}
total = 0
count = 0
while True:
    try:
        item = input("Send: ").strip().lower()
    except EOFError:
        break
    if item in stamps:
        total += stamps[item]
        count += 1
        print(f"So far {total:.2f}")
print()
if count > 0:
    print("Average", round(total / count, 2))
