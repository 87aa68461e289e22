def tidy(title):
    title = title.strip().lower()
    result = ""
    for letter in title:
        if letter.isalnum():
            result += letter
        elif letter == " " and not result.endswith("-"):
            result += "-"
    return result[:12]


title = input("Photo title: ")
number = int(input("Number: "))
print(f"{number:03d}_{tidy(title)}")
