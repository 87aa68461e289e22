slang = {
  "BRB": "be right back",
  "IDK": "I don't know",
  "IMO": "in my opinion",
  "TBH": "to be honest",
  "BTW": "by the way",
  "FYI": "for your information",
  "OMW": "on my way",
  "NP": "no problem",
  "TTYL": "talk to you later",
  "GG": "good game",
  "AFK": "away from keyboard",
}
w = input("Short form: ").upper().strip()
if w in slang:
  print(w, "means", slang[w])
else:
  print("never heard of it")
