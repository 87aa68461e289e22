for _ in range(int(input())):
    a, b = input().split()
    x = int(a, 2) ^ int(b, 2)
    print(bin(x)[2:].zfill(len(a)), bin(x).count('1'))
