s = input("Say something: ")
new = s.replace("s", "sss")
# print(s)
print(new)
