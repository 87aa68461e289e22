def cells_needed(text):
    cells = 0
    in_number = False
    for ch in text:
        if ch.isdigit():
            if not in_number:
                cells += 1  # number sign
            in_number = True
        else:
            in_number = False
            if ch.isupper():
                cells += 1  # capital sign
        cells += 1
    return cells


label = input("Label: ").strip()
n = cells_needed(label)
print(f"{n} cells, {n * 6.2:.1f} mm")
