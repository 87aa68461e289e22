herd = []
while True:
    data = input()
    if data == 'STOP':
        break
    name, age, wool = data.split(', ')
    herd.append({'name': name, 'age': int(age), 'wool': float(wool)})
for l in sorted(herd, key=lambda z: z['wool'], reverse=True):
    if l['age'] >= 2:
        print(f"{l['name']} {l['wool']:.2f}")
