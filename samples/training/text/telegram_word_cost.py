import string

def clean(s):
    res = ''
    for ch in s:
        if ch not in string.punctuation:
            res = res + ch.upper()
    return res

def cost(words):
    c = 0
    for w in words:
        if len(w) > 7:
            c += 2
        else:
            c += 1
    return c * 0.35

msg = clean(input('Message: '))
words = msg.split()
words.append('STOP')
print(' '.join(words))
print('Cost: ' + format(cost(words), '.2f'))
