def main():
    msg = input("Radio: ")
    print(reply(msg))

def reply(m):
    m = m.strip().lower()
    if m.startswith("mayday"):
        return "Sending help"
    elif "weather" in m:
        return "Clear skies"
    else:
        return "Say again"

main()
