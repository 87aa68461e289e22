def mism(s):
    c = 0
    for i in range(len(s) // 2):
        if s[i] != s[len(s) - 1 - i]:
            c += 1
    return c

word = input().lower()
print(word + " needs " + str(mism(word)))
