left = 101
impossible = [163, 166, 169, 172, 173, 175, 176, 178, 179]
visits = 0
while True:
  s = int(input("Scored: "))
  if s < 0 or s > 180 or s in impossible:
    print("Can't score that")
    continue
  visits += 1
  if s == left:
    print("Checkout in", visits)
    break
  elif s > left or left - s == 1:
    print("Bust")
  else:
    left -= s
  print(left, "to go")
  if visits >= 3:
    print("Lost")
    break
