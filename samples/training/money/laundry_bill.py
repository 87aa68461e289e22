def main():
    cost = {"shirt": 2.5, "trousers": 4.0, "suit": 12.0, "coat": 9.5, "tie": 1.75,
            "silk dress": 11.0, "skirt": 3.8, "duvet": 15.0, "scarf": 2.2, "jumper": 4.4}
    bill = 0
    try:
        while True:
            x = input("Garment: ").lower().strip()
            if x in cost:
                bill = bill + cost[x]
                print(f"So far £{bill:.2f}")
    except EOFError:
        print("Thanks")

main()
