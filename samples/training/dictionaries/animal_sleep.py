hours = {
    "koala": 20,
    "brown bat": 19,
    "tiger": 16,
    "cat": 13,
    "red fox": 10,
    "chimpanzee": 9,
    "guinea pig": 9,
    "sheep": 4,
    "elephant": 3,
    "giraffe": 2,
    "horse": 3,
}
a = input("Animal: ").lower()
if a in hours:
    print(f"Sleeps: {hours[a]}")
