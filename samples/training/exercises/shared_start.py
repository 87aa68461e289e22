def shared(a, b):
    if a == '' or b == '':
        return ''
    if a[0] != b[0]:
        return ''
    return a[0] + shared(a[1:], b[1:])

x, y = input().split()
print(len(shared(x, y)))
