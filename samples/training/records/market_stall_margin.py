stock = [
    {"item": "honey", "buy": 3.0, "sell": 5.5},
    {"item": "soap", "buy": 1.2, "sell": 3.0},
    {"item": "candle", "buy": 2.0, "sell": 4.25},
]

def profit(row, n):
    return (row["sell"] - row["buy"]) * n

def ask_sales():
    sold = {}
    for pair in input("Sold: ").split(","):
        n, name = pair.split()
        sold[name] = int(n)
    return sold

def main():
    sold = ask_sales()
    day = 0
    for i in range(len(stock)):
        name = stock[i]["item"]
        p = profit(stock[i], sold.get(name, 0))
        day += p
        print(f"{name:8}{p:7.2f}")
    print(f"day {day:,.2f}")

main()
