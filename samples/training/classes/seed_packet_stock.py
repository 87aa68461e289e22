class Packet:
    def __init__(self, plant, seeds):
        self.plant = plant
        self.seeds = seeds

    @property
    def seeds(self):
        return self._seeds

    @seeds.setter
    def seeds(self, n):
        if n < 0:
            raise ValueError("not enough seeds")
        self._seeds = n

    def sow(self, rows):
        self.seeds = self.seeds - rows * 10


def get_packet():
    plant = input("Plant: ")
    n = int(input("Seeds: "))
    return Packet(plant, n)

p = get_packet()
p.sow(int(input("Rows: ")))
print(p.plant, p.seeds, "left")
