def worth(p):
    match p:
        case "pawn":
            return 1
        case "knight" | "bishop":
            return 3
        case "rook" | "castle":
            return 5
        case "queen":
            return 9
        case _:
            return 0

piece = str(input("Piece: ")).casefold().strip()
print(f"Worth {worth(piece)} points")
