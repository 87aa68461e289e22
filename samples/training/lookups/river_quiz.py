def main():
  guess = input("Longest river in Africa? ")
  if guess.strip().lower() in ["nile", "the nile", "river nile"]:
    print("Correct")
  else:
    print("Wrong")

if __name__ == "__main__":
  main()
