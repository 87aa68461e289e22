import math

km = float(input("How far? "))
hour = int(input("Hour (0-23): "))
bags = int(input("Bags: "))

fare = 3 + math.ceil(km) * 1.5
if hour >= 22 or hour < 6:
    fare = fare * 1.2
if bags > 1:
    fare = fare + (bags - 1) * 2
if fare < 6:
    fare = 6
print("Fare: {:.2f} euros".format(fare))
