def repeats(values):
    seen = set()
    dup = []
    for v in values:
        if v in seen and v not in dup:
            dup.append(v)
        seen.add(v)
    return dup

r = repeats(input().split(', '))
print(len(r), *r)
