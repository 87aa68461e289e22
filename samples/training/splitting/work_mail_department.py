depts = {"hr": "People", "it": "Helpdesk", "fin": "Finance"}

def main():
    mail = input("Address: ").strip().lower()
    if "@" not in mail:
        print("Not an address")
        return
    user, host = mail.split("@", 1)
    sub = host.split(".")[0]
    if sub in depts:
        team = depts[sub]
    else:
        team = "Reception"
    print(nice(user) + " works in " + team)

def nice(user):
    names = user.split(".")
    return " ".join(names).title()

main()
