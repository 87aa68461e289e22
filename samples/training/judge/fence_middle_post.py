posts = sorted(map(int, input().split()))
n = len(posts)
if n % 2 == 1:
    print(posts[n // 2])
else:
    m = n // 2
    print((posts[m - 1] + posts[m]) / 2)
