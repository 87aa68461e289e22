st = []
for t in input().split():
    if t == 'dup':
        st.append(st[-1])
    elif t == 'add':
        if len(st) >= 2:
            st.append(st.pop() + st.pop())
    else:
        st.append(int(t))
print(sum(st), len(st))
