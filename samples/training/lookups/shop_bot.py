q = input("Ask me: ").lower().strip()
#print(q)
if q.startswith("when"):
    print("We open at 9")
elif q.startswith("where"):
    print("12 Market Row")
elif "refund" in q:
    print("Bring your receipt")
elif q.endswith("?"):
    print("Ask the staff")
else:
    print("That is not a question")
