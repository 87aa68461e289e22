import re, sys

def main():
    try:
        v = read_version(input("Current: "))
    except ValueError as e:
        print("Error: " + str(e))
        sys.exit(0)
    new = bump(v, input("Change: ").strip())
    print("v" + ".".join(map(str, new)))

def read_version(s):
    m = re.search(r"^v?(\d+)\.(\d+)(?:\.(\d+))?$", s)
    if m is None:
        raise ValueError("bad version")
    return [int(g) for g in m.groups("0")]

def bump(v, kind):
    match kind:
        case "big":
            return [v[0] + 1, 0, 0]
        case "feature":
            return [v[0], v[1] + 1, 0]
        case _:
            v[2] += 1
            return v

if __name__ == "__main__":
    main()
