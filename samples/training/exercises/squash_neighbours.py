def squash(seq):
    if not seq:
        return []
    out = [seq[0]]
    for i in range(1, len(seq)):
        if seq[i] != out[-1]:
            out.append(seq[i])
    return out

print(' '.join(squash(input().split())))
