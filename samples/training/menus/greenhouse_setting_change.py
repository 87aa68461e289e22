settings = {"heat": 18, "fan": 2, "mist": 0}
changes = 0

def apply(line):
    global changes
    key, sep, value = line.partition("=")
    key = key.strip()
    if key not in settings:
        print("no setting " + key)
        return
    old = settings[key]
    try:
        settings[key] = int(value)
    except ValueError:
        print("keeping", old)
        return
    changes += 1
    print(key, "moved by", settings[key] - old)

line = input("set: ")
while line != "done":
    apply(line)
    line = input("set: ")
for k, v in settings.items():
    print(k.ljust(6) + str(v))
print(changes, "changes")
