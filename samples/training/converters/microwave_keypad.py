def main():
    keys = input("Keys: ")
    print(show(keys))

def show(k):
    if not k.isdigit() or len(k) > 4:
        return "Err"
    k = k.zfill(4)
    mins = int(k[:2])
    secs = int(k[2:])
    if mins == 0 and secs == 0:
        return "Err"
    if secs >= 60:
        mins += 1
        secs -= 60
    if mins > 30:
        return "Too long"
    return f"{mins}:{secs:02d}"

main()
