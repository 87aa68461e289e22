import re


def hide(message):
    # don't show room numbers on the public screen
    message = re.sub(r"\b(room|rm) \d+", r"\1 ***", message, flags=re.I)
    message = re.sub(r" +", " ", message)
    return message.strip()


def main():
    print("[" + hide(input("Notice: ")) + "]")


main()
