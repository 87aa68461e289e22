def valid(combo):
    nums = combo.split("-")
    if len(nums) != 3:
        return False
    last = -1
    for n in nums:
        if not n.isdigit():
            return False
        if len(n) > 1 and n[0] == "0":
            return False
        if int(n) > 39:
            return False
        if int(n) == last:
            return False
        last = int(n)
    return True

c = input("Combination: ")
print("Saved" if valid(c) else "Pick another")
