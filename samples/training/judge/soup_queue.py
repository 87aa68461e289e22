from collections import deque
q = deque(input().split(', '))
bowls = int(input())
fed = []
while q and bowls > 0:
    fed.append(q.popleft())
    bowls -= 1
print('fed:', ', '.join(fed))
print('left: ' + str(len(q)))
