abc = 'abcdefghijklmnopqrstuvwxyz'
word = list(input())
keys = [int(k) for k in input().split()]
for i in range(len(word)):
    if word[i] in abc:
        p = abc.index(word[i]) + keys[i % len(keys)]
        word[i] = abc[p % 26]
print(''.join(word))
