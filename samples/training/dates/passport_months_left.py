from datetime import datetime
import re

def expiry(line):
    m = re.search(r"EXP (\d{2} [A-Z]{3} \d{4})", line.upper())
    if not m:
        return None
    return datetime.strptime(m.group(1), "%d %b %Y")

def months_between(a, b):
    return (b.year - a.year) * 12 + b.month - a.month

def main():
    trip = datetime(2025, 7, 1)
    e = expiry(input("Scan: "))
    if e is None:
        print("scan again")
    elif months_between(trip, e) >= 6:
        print("OK until", e.date())
    else:
        print("Renew it")

main()
