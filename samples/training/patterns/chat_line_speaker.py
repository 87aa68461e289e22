import re


def main():
    line = input("Paste line: ")
    parts = pick(line)
    if parts is not None:
        print(f"{parts['who']} said {len(parts['msg'].split())} words at {parts['hour']:02d}h")
    else:
        print("System message")


def pick(line):
    hit = re.search(r"^\[(\d+):\d+\] <(\w+)> (.*)$", line)
    if hit:
        hour, who, msg = hit.groups()
        return {"hour": int(hour), "who": who, "msg": msg}
    return None


if __name__ == "__main__":
    main()
