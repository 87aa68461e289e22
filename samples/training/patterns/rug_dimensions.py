import re

def size(text):
    match = re.search(r"(\d+) *x *(\d+)", text, flags=re.I)
    if match:
        return int(match[1]), int(match[2])
    return 0, 0

def price(w, l, rate=18):
    return w * l / 10000 * rate

def main():
    ad = input("Advert: ")
    width, length = size(ad)
    if width == 0:
        print("no size given")
    else:
        cost = price(width, length)
        print("About {:.2f}".format(cost))

main()
