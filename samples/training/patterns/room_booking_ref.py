import re

def check(ref):
    m = re.search(r"^([A-D])-(\d{1,3})/(\d\d)$", ref)
    if not m:
        return False
    if int(m.group(2)) == 0:
        return False
    hour = int(m.group(3))
    if hour < 8 or hour > 20:
        return False
    return True

def main():
    print(check(input("Booking: ").strip()))

main()
