class Singer:
    def __init__(self, name, part):
        if part not in ["soprano", "alto", "tenor", "bass"]:
            raise ValueError("Invalid part")
        self.name = name
        self.part = part

    @classmethod
    def get(cls):
        name, part = input("Singer: ").split(":")
        return cls(name, part.strip().lower())

class Soloist(Singer):
    def __init__(self, name, part, song):
        super().__init__(name, part)
        self.song = song

    def __str__(self):
        return f"{self.name} ({self.part}) sings {self.song}"

def main():
    s = Singer.get()
    solo = Soloist(s.name, s.part, input("Song: "))
    print(solo)

main()
