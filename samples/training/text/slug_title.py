def main():
    title = input("Post title: ")
    slug = make(title)
    print("/blog/", slug, sep="")

def make(t):
    t = t.strip().lower()
    for bad in ",?!":
        t = t.replace(bad, "")
    return "-".join(t.split())

main()
