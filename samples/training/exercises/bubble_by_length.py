def bysize(words):
    n = len(words)
    for i in range(n):
        for j in range(n - i - 1):
            if len(words[j]) > len(words[j + 1]):
                words[j], words[j + 1] = words[j + 1], words[j]
    return words

w = input().split()
print(*bysize(w))
