line = input("Chant: ").strip().upper()
words = line.split()
out = " *clap* ".join(words)
print(out + "!")
