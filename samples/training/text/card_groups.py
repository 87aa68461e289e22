code = input("Voucher: ").replace(" ", "").upper()
res = ""
count = 0
for letter in code:
    if count == 4:
        res = res + "-"
        count = 0
    res = res + letter
    count += 1
print(res)
