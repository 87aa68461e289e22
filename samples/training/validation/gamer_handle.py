def ok(name):
  if not 3 <= len(name) <= 10:
    return False
  if name[0] == "_" or name[-1] == "_":
    return False
  count = 0
  for ch in name:
    if ch == "_":
      count += 1
    elif not ch.isalnum():
      return False
  if count > 1:
    return False
  if name.isdigit():
    return False
  return True

n = input("Handle: ")
if ok(n):
  print("available")
else:
  print("not allowed")
