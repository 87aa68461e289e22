def swapEnds(s):
    if len(s) < 2:
        return s
    l = list(s)
    l[0], l[-1] = l[-1], l[0]
    return "".join(l)

print(",".join(swapEnds(w) for w in input().split(",")))
