light = input("Colour? ")
light = light.lower()

if light == "red":
    action = "Stop"
elif light == "amber" or light == "yellow":
    action = "Get ready"
elif light == "green":
    action = "Go"
else:
    action = "Light is broken"
print(action)
