import re

def hide(text):
    return re.sub(r"room \d+", "room ###", text)

def rooms(text):
    found = re.findall(r"room (\d+)", text)
    nums = [int(f) for f in found]
    return nums

def main():
    msg = input("Message: ").lower()
    r = rooms(msg)
    print(hide(msg).capitalize())
    if len(r) > 0:
        print("top floor:", max(r) // 100)
    else:
        print("nothing hidden")

main()
