sounds = {"b": "boom", "s": "tak", "h": "tss", ".": "-"}

pattern = input("Pattern: ").strip().lower()
beats = 0
for symbol in pattern:
    if symbol not in sounds:
        continue
    if beats > 0 and beats % 4 == 0:
        print("|", end=" ")
    print(sounds[symbol], end=" ")
    beats += 1
print()
print(beats, "beats")
