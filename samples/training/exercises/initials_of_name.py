def initials(full):
    res = ""
    parts = full.split()
    for i in range(len(parts) - 1):
        res += parts[i][0].upper() + "."
    return res + parts[-1].capitalize()

print(initials(input()))
