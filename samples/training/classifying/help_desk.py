def main():
    message = input("What is wrong? ")
    print("Sent to:", department(message))


def department(message):
    message = message.lower()
    if "smoke" in message or "sparks" in message:
        return "Safety"
    elif "password" in message or "locked out" in message:
        return "Accounts"
    elif "printer" in message:
        return "Hardware"
    elif message.strip().endswith("?"):
        return "Questions"
    return "General"


main()
