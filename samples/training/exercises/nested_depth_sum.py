import json
def deep(x, level=1):
    total = 0
    for el in x:
        if isinstance(el, list):
            total += deep(el, level + 1)
        else:
            total += el * level
    return total

print(deep(json.loads(input())))
