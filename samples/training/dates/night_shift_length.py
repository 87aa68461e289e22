import datetime

def clock(t):
    return datetime.datetime.strptime(t.strip(), "%H:%M")

def length(a, b):
    if b < a:
        b = b + datetime.timedelta(days=1)
    gap = b - a
    h, m = divmod(gap.seconds // 60, 60)
    return h, m

def main():
    first, last = input("Shift: ").split("-")
    hours, mins = length(clock(first), clock(last))
    print(f"{hours}h{mins:02d}")

main()
