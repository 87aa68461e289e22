price = input("Price: ")
price = price.lstrip("$")
price = float(price)
coupon = input("Coupon: ").strip()
off = 0
if coupon.endswith("%"):
    off = price * int(coupon[:-1]) / 100
elif coupon.startswith("$"):
    off = float(coupon[1:])
pay = max(price - off, 0)
print("Pay $" + format(pay, ".2f"))
