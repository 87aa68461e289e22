def squash(word):
  out = ""
  run = 1
  for i in range(len(word) - 1):
    if word[i] == word[i + 1]:
      run += 1
    else:
      out += word[i] + str(run)
      run = 1
  out = out + word[-1] + str(run)
  return out

def main():
  w = input("beads: ").strip()
  if w == "":
    print("no beads")
  else:
    short = squash(w)
    print(short, "saved", len(w) - len(short))

main()
