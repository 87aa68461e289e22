def show(seconds):
    minutes = int(seconds // 60)
    rest = seconds % 60
    return f"{minutes}:{rest:04.1f}"


metres = int(input("Metres rowed: "))
time = input("Time (m:ss): ").split(":")
seconds = int(time[0]) * 60 + float(time[1])
if metres <= 0:
    print("Get rowing!")
else:
    print("Split per 500m:", show(seconds / metres * 500))
