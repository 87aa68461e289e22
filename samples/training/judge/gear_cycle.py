from math import gcd
def main():
    n = int(input())
    g = list(map(int, input().split()))
    ans = g[0]
    for i in range(1, n):
        ans = ans * g[i] // gcd(ans, g[i])
    print(ans)

if __name__ == '__main__':
    main()
