first = input("First: ").strip().lower()
last = input("Last: ").strip().lower()
last = last.replace(" ", "-")
mail = first + "." + last
print(mail, "school.example", sep="@")
