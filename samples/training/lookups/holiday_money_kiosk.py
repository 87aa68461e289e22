rates = {"EUR": 1.17, "USD": 1.27, "JPY": 190}

x = input("Amount and currency: ").upper().split()
if len(x) < 2:
  print("Need both")
  exit()
amount = x[0]
cur = x[-1]
rate = rates.get(cur)
if rate == None:
  print("We only have " + "/".join(rates))
  exit()
amount = float(amount)
got = amount * rate
if cur == "JPY":
  print(int(got), cur)
else:
  print(round(got, 2), cur)
