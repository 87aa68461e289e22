def seconds(t):
  p = t.split(":")
  s = int(p[-1])
  if len(p) >= 2:
    s += int(p[-2]) * 60
  return s

tracks = input("Lengths: ").split()
times = []
for t in tracks:
  times.append(seconds(t))

if times:
  total = sum(times)
  longest = times.index(max(times))
  print("Total " + str(total // 60) + ":" + str(total % 60).zfill(2))
  print("Longest is", tracks[longest])
else:
  print("silence")
