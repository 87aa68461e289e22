def reply(said):
    said = said.strip()
    if said == "":
        return "Hello?"
    if said.isupper():
        return "No need to shout."
    first = said.split()[0].lower()
    if first in ["why", "how"]:
        return "Nobody knows."
    if said[-1] == "?":
        return "Probably."
    return "Tell me more."


if __name__ == "__main__":
    print(reply(input("You: ")))
