import re


def find_refs(mail):
    refs = re.findall(r"\bORD-(\d{4})\b", mail, re.IGNORECASE)
    return sorted(set(refs))


def main():
    refs = find_refs(input("Message: "))
    if not refs:
        print("No order mentioned")
    for ref in refs:
        print("Looking up order #" + ref)


if __name__ == "__main__":
    main()
