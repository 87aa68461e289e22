def tags(filename):
    name = filename.rsplit(".", 1)[0]
    name = name.replace("_", " ")
    pieces = name.split(" - ")
    if len(pieces) == 1:
        return {"artist": "Unknown", "title": pieces[0]}
    return {"artist": pieces[0], "title": pieces[1]}


song = tags(input("File: ").strip())
print(f"Title:  {song['title']}")
print(f"Artist: {song['artist']}")
