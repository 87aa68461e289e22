def rarest(text):
    freq = {}
    for ch in text:
        if ch in freq:
            freq[ch] += 1
        else:
            freq[ch] = 1
    best = ''
    for k, v in freq.items():
        if best == '' or v < freq[best]:
            best = k
    return best

print(rarest(input()))
