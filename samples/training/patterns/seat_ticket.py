import re


def main():
    print(describe(input("Ticket: ").strip()))


def describe(text):
    found = re.search(r"^([A-H])-(\d{1,2})([wa])$", text)
    if not found:
        return "Not a ticket"
    side = "window" if found.group(3) == "w" else "aisle"
    return f"Coach {found.group(1)}, seat {int(found.group(2))}, {side}"


if __name__ == "__main__":
    main()
