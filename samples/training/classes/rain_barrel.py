class Barrel:
    def __init__(self, size=100):
        if size <= 0:
            raise ValueError("size")
        self.size = size
        self.water = 0

    def fill(self, n):
        if self.water + n > self.size:
            raise ValueError("overflow")
        self.water += n

    def percent(self):
        return self.water / self.size * 100

    def __str__(self):
        return f"{self.water} of {self.size} litres"


def main():
    b = Barrel(int(input("Size: ")))
    for x in input("Rain: ").split():
        b.fill(int(x))
    print(b)
    print(f"{b.percent():.0f}%")

main()
