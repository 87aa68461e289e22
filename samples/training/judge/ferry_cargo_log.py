d = {}
line = input()
while line != 'sail':
    name, kg = line.split(': ')
    if name not in d:
        d[name] = 0
    d[name] += int(kg)
    line = input()
for k, v in d.items():
    print(f'{k} -> {v}')
