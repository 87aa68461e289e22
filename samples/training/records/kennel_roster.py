def parse(line):
    name, breed, kg = line.split(",")
    return {"name": name, "breed": breed.strip(), "kg": float(kg)}

def get_kg(dog):
    return dog["kg"]

def main():
    dogs = []
    n = int(input("How many dogs? "))
    for _ in range(n):
        dogs.append(parse(input("Dog: ")))
    total = 0
    for d in sorted(dogs, key=get_kg):
        print(f"{d['name']} ({d['breed']}) {d['kg']:.1f}")
        total += d["kg"]
    print("food:", round(total * 25), "g")

if __name__ == "__main__":
    main()
