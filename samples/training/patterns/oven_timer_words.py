import re


def main():
    print(to_minutes(input("Bake for: ")), "minutes")


def to_minutes(s):
    if matches := re.search(r"^(\d+) ?h(?: (\d+) ?min)?$", s.strip().lower()):
        hrs = int(matches.group(1))
        if matches.group(2):
            mins = int(matches.group(2))
        else:
            mins = 0
        if mins > 59:
            raise ValueError("too many minutes")
        return hrs * 60 + mins
    else:
        raise ValueError("wrong format")


if __name__ == "__main__":
    main()
