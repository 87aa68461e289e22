def main():
    made1, tried1 = read_half("First half (made/tried): ")
    made2, tried2 = read_half("Second half (made/tried): ")
    made = made1 + made2
    tried = tried1 + tried2
    if tried == 0:
        print("No shots taken")
        return
    print(f"{made} of {tried}, average {made / tried:.3f}")


def read_half(prompt):
    parts = input(prompt).split("/")
    return int(parts[0]), int(parts[1])


main()
