def file_as(name):
    words = name.title().split()
    if len(words) == 1:
        return words[0]
    initials = ""
    for w in words[:-1]:
        initials += w[0] + "."
    return f"{words[-1]}, {initials}"


names = []
try:
    while True:
        names.append(file_as(input("Pupil: ")))
except EOFError:
    print()

for i, name in enumerate(sorted(names), 1):
    print(f"{i}. {name}")
