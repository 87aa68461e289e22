from datetime import timedelta
import re

def duration(s):
    nums = re.findall(r"\d+", s)
    if len(nums) == 3:
        h, m, sec = nums
    elif len(nums) == 2:
        h = 0
        m, sec = nums
    else:
        return timedelta()
    return timedelta(hours=int(h), minutes=int(m), seconds=int(sec))

def main():
    total = timedelta(0)
    for ep in input("Episodes: ").split(","):
        total += duration(ep)
    speed = float(input("Speed: "))
    mins = total.total_seconds() / 60 / speed
    print("Length", total, "listening", round(mins), "min")

main()
