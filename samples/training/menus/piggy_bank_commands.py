balance = 0.0
history = []

while True:
    try:
        cmd = input("> ").split()
        if not cmd:
            continue
        if cmd[0] == "add":
            amount = float(cmd[1])
            balance += amount
            history.append(amount)
        elif cmd[0] == "undo":
            balance -= history.pop()
        elif cmd[0] == "show":
            print("You have", round(balance, 2))
    except IndexError:
        print("cannot do that")
    except ValueError:
        print("bad amount")
    except EOFError:
        print(len(history), "coins")
        break
