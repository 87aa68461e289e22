addr = input("Address: ").strip().lower()
if addr.endswith(" st") or addr.endswith(" street"):
    print("zone A")
elif addr.endswith(" rd") or addr.endswith(" road"):
    print("zone B")
elif addr.endswith(" ave"):
    print("zone C")
elif addr.endswith(" lane"):
    print("zone D")
else:
    print("no delivery")
