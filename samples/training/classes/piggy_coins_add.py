class Piggy:
    def __init__(self, pounds=0, pence=0):
        self.pounds = pounds + pence // 100
        self.pence = pence % 100

    def __add__(self, other):
        return Piggy(self.pounds + other.pounds, self.pence + other.pence)

    def __str__(self):
        return f"{self.pounds}.{self.pence:02d}"


def make(text):
    if "." in text:
        a, b = text.split(".")
        return Piggy(int(a), int(b))
    return Piggy(int(text))


def main():
    total = Piggy()
    for item in input("Banks: ").split():
        total = total + make(item)
    print("Together: " + str(total))

main()
