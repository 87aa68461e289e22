import re


def clean(line):
    line = re.sub(r"\[.*?\]", "", line)
    line = re.sub(r"^[A-Z]+:", "", line)
    line = re.sub(r" +", " ", line)
    return line.strip()


while True:
    try:
        spoken = clean(input())
    except EOFError:
        break
    if len(spoken) > 0:
        print(spoken)
