def is_valid(tag):
    valid = True
    if tag[0] != "#":
        return False
    body = tag[1:]
    if len(body) < 2 or len(body) > 12:
        return False
    if body[0].isdigit():
        return False
    for letter in body:
        if letter.isalnum():
            valid = True
        else:
            return False
    if body.isupper() and len(body) > 4:
        return False
    return valid

t = input("Tag: ")
if is_valid(t):
    print("Posted")
else:
    print("Blocked")
