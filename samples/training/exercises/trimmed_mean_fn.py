def trimmed(marks):
    if len(marks) <= 2:
        return 0
    marks.sort()
    mid = marks[1:-1]
    s = 0
    for m in mid:
        s = s + m
    return s / len(mid)

print(round(trimmed([int(i) for i in input().split()]), 1))
