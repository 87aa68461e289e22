import re

def main():
    tag = input("Locker tag: ").strip()
    try:
        wing, num = split_tag(tag)
    except ValueError:
        print("bad tag")
        return
    print(f"Wing {wing}, door {num:03d}")

def split_tag(t):
    m = re.fullmatch(r"([a-z]+)-(\d+)", t, re.IGNORECASE)
    if not m:
        raise ValueError
    return m.group(1).upper(), int(m.group(2))

if __name__ == "__main__":
    main()
