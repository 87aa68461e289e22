hooks = {}
next_no = 1

def hang(coat):
    global next_no
    hooks[next_no] = coat
    next_no += 1
    return next_no - 1

def collect(no):
    if no in hooks:
        return hooks.pop(no)
    return "nothing"

while True:
    cmd = input("> ")
    if cmd == "close":
        break
    action, thing = cmd.split(" ", 1)
    if action == "in":
        print("ticket %d" % hang(thing))
    elif action == "out":
        print("here is " + collect(int(thing)))

for k, v in hooks.items():
    print(k, v.title())
