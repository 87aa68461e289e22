import re

def tags(post):
    return re.findall(r"#(\w+)", post.lower())

def tally(lst):
    d = dict()
    for t in lst:
        d.setdefault(t, 0)
        d[t] = d[t] + 1
    return d

def main():
    counts = tally(tags(input("Post: ")))
    order = sorted(counts, key=lambda k: (-counts[k], k))
    for i in range(min(3, len(order))):
        tag = order[i]
        print("#" + tag, counts[tag])

main()
