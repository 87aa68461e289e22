stops = ["harbour", "old mill", "seal rock", "lighthouse", "north bay"]


def ask_stop(prompt):
    while True:
        name = input(prompt).strip().lower()
        if name in stops:
            return stops.index(name)
        print("No such stop")


a = ask_stop("From: ")
b = ask_stop("To: ")
if a <= b:
    route = stops[a:b + 1]
else:
    route = stops[b:a + 1]
    route.reverse()
print(" > ".join(route).title())
