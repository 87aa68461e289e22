def main():
    parts = input("Address: ").split(",")
    if len(parts) < 3:
        print("Need name, street and town")
    else:
        for line in label(parts):
            print(line)


def label(parts):
    lines = []
    for part in parts[:-1]:
        lines.append(part.strip().title())
    lines.append(parts[-1].strip().upper())
    return lines


if __name__ == "__main__":
    main()
