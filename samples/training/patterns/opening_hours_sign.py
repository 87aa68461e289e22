import re

def hours(s):
    m = re.search(r"^(\d{1,2})(?:h([0-5]\d))? until (\d{1,2})(?:h([0-5]\d))?$", s)
    if not m:
        raise ValueError
    h1 = int(m.group(1))
    h2 = int(m.group(3))
    if h1 > 23 or h2 > 24:
        raise ValueError
    start = h1 * 60 + int(m.group(2) or 0)
    end = h2 * 60 + int(m.group(4) or 0)
    if start >= end:
        raise ValueError
    return end - start

try:
    print("Open", hours(input("Sign: ")), "minutes")
except ValueError:
    print("Sign makes no sense")
