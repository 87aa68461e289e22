from random import seed, shuffle, randrange

chores = ["dishes", "bins", "hoover", "laundry"]

def deal(people):
    jobs = chores.copy()
    shuffle(jobs)
    plan = {}
    for i, job in enumerate(jobs):
        who = people[i % len(people)]
        if who not in plan:
            plan[who] = []
        plan[who].append(job)
    return plan

seed(2)
ppl = input("Who lives here? ").split()
plan = deal(ppl)
for person, todo in sorted(plan.items()):
    print(person + ": " + ", ".join(todo))
print("Cook:", ppl[randrange(len(ppl))])
