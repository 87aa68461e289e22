capitals = {"France": "Paris", "New Zealand": "Wellington", "Peru": "Lima",
            "South Korea": "Seoul", "Kenya": "Nairobi", "Australia": "Canberra",
            "Costa Rica": "San Jose", "Japan": "Tokyo", "Norway": "Oslo",
            "Philippines": "Manila", "Egypt": "Cairo"}

country = input("Country: ")
country = country.strip().title()
print(capitals.get(country, "Not in my list"))
