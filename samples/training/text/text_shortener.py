def shorten(text):
    text = text.replace("you", "u")
    text = text.replace("are", "r")
    text = text.replace("and", "&")
    return text


def main():
    sms = input().lower()
    print(shorten(sms))


main()
