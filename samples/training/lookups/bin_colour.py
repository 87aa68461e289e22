thing = input("Rubbish: ")
match thing.lower().strip():
    case "paper" | "cardboard":
        print("blue bin")
    case "bottle" | "jar":
        print("glass bank")
    case "peel":
        print("brown bin")
    case "battery":
        print("take to shop")
    case _:
        print("black bin")
