def kind(url):
    if url.startswith("https:"):
        return "secure page"
    if url.startswith("http:"):
        return "plain page"
    if url.startswith("mailto:"):
        return "mail link"
    if url.startswith(("tel:", "sms:")):
        return "phone link"
    return "unknown link"

link = input("Link: ").lower().lstrip()
print(kind(link))
