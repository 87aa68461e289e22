def respond(cmd):
    if cmd == "sit":
        print("Rex sits down.")
    elif cmd == "roll over":
        print("Rex rolls over.")
    elif cmd.startswith("fetch"):
        print("Rex runs off.")
    elif cmd == "speak":
        print("Woof!")
    else:
        print("Rex looks at you.")

def main():
    userinput = input("Command: ")
    respond(userinput.lower().strip())

main()
