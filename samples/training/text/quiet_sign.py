text = input().strip().capitalize()
text = text.replace("!", ".")
print(text)
