def check_pin(pin):
    if not pin.isdigit():
        return False
    if len(pin) != 4 and len(pin) != 6:
        return False
    if pin == pin[0] * len(pin):
        return False
    if pin in "0123456789" or pin in "9876543210":
        return False
    return True

for attempt in range(3):
    p = input("New PIN: ")
    if check_pin(p):
        again = input("Repeat: ")
        if again == p:
            print("PIN changed")
            break
        else:
            print("No match")
    else:
        print("Not allowed")
else:
    print("Card kept")
