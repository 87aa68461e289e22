def balls(overs):
    if "." not in overs:
        return int(overs) * 6
    whole, extra = overs.split(".")
    return int(whole) * 6 + int(extra)


score, overs = input("Score (120/3 in 15.2): ").split(" in ")
runs = int(score.split("/")[0])
bowled = balls(overs)
if bowled == 0:
    print("Not started")
else:
    rate = runs / bowled * 6
    print(f"Run rate {rate:.2f}")
    print(f"Heading for {int(rate * 20)}")
