def over(lst, k):
  if lst == []:
    return 0
  if lst[0] > k:
    return 1 + over(lst[1:], k)
  else:
    return over(lst[1:], k)

data = list(map(int, input().split()))
print(over(data, 5))
