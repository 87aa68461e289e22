def advice(ph, chlorine):
    jobs = []
    if ph < 7.2:
        jobs.append("add soda")
    elif ph > 7.8:
        jobs.append("add acid")
    if chlorine < 1:
        jobs.append("add chlorine")
    elif chlorine > 5:
        return ["close the pool"]
    return jobs


try:
    ph = float(input("pH: "))
    chlorine = float(input("Chlorine: "))
    jobs = advice(ph, chlorine)
    if len(jobs) == 0:
        print("Water is fine.")
    else:
        print(", then ".join(jobs).capitalize() + ".")
except ValueError:
    print("Check the meter.")
