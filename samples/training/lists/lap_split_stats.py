def to_secs(t):
    m, s = t.split(":")
    return int(m) * 60 + float(s)

def stats(laps):
    laps = sorted(laps)
    best = laps[0]
    slowest = laps[len(laps) - 1]
    total = sum(laps)
    return best, slowest, total / len(laps)

def main():
    raw = input("Laps: ").split()
    if not raw:
        print("no laps")
        exit()
    times = list(map(to_secs, raw))
    lo, hi, avg = stats(times)
    print(f"best {lo:.1f} worst {hi:.1f} mean {avg:.1f}")

main()
