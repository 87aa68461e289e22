def alt(n):
    if n < 10:
        return n
    return n % 10 - alt(n // 10)

x = int(input())
print('result: ' + str(alt(abs(x))))
