LIMIT = 20


def preview(text):
    text = " ".join(text.split())
    if len(text) <= LIMIT:
        return text
    cut = text.rfind(" ", 0, LIMIT)
    if cut == -1:
        cut = LIMIT
    return text[:cut].rstrip(",.") + "..."


sender = input("From: ").split("@")[0]
body = input("Message: ")
print(sender.title() + " - " + preview(body))
