month = input("Month: ").strip().capitalize()
winter = ["December", "January", "February"]
spring = ["March", "April", "May"]
summer = ["June", "July", "August"]
autumn = ["September", "October", "November"]
if month in winter:
    print("It is winter")
elif month in spring:
    print("It is spring")
elif month in summer:
    print("It is summer")
elif month in autumn:
    print("It is autumn")
else:
    print("Not a month")
