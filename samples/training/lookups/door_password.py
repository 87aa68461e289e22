ans = input("What opens the treehouse? ").lower().strip()

if ans == "blue moon":
    print("Come in")
elif ans == "blue-moon":
    print("Come in")
elif ans == "bm7":
    print("Come in")
else:
    print("Go away")
