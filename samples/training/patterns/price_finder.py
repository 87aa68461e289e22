import re


def prices_in(advert):
    found = re.findall(r"\$(\d+(?:\.\d\d)?)", advert)
    prices = []
    for p in found:
        prices.append(float(p))
    return prices


advert = input("Advert: ")
prices = prices_in(advert)
if len(prices) == 0:
    print("Ask the seller")
elif len(prices) == 1:
    print("Costs $%.2f" % prices[0])
else:
    print("From $%.2f to $%.2f" % (min(prices), max(prices)))
