memo = {0: 1}
def hops(n):
    if n < 0:
        return 0
    if n not in memo:
        memo[n] = hops(n - 2) + hops(n - 5)
    return memo[n]

print(hops(int(input())))
