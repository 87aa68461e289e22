"""Makes random programs from a seed, and says what plain Python holds as it runs them, as JSON."""

import json
import random
import sys

PRELUDE = """import collections, copy, heapq, json
class Box:
    def __init__(self, item):
        self.item = item
def put(items, item):
    items.append(item)
    return items
"""
NAMES = "abcd"
VALUES = """X;X;7;'s';[];[X, Y];[X] * 2;{'k': X};Box(X);(X, 1);X[:];list(X);X + Y;X.copy();copy.deepcopy(X)
put(X, Y);X.pop();X.setdefault('j', []);json.loads('[[1], {"k": [2]}]');[[n] for n in range(2)];{3}
collections.deque([X]);sorted(X, key=len);max(X, key=len);dict(X)""".replace("\n", ";").split(";")
STATEMENTS = """N = V;N = V;N = V;X = V;X = V;X.append(V);X += [V];X.reverse();X.insert(0, V);X.clear();del X
X, Y = Y, X;X.update(k=V);X.other = V;setattr(X, 'item', V);X[:1] = [V];N, *_ = X;heapq.heappush(X, V)
X.add(4);X.rotate()""".replace("\n", ";").split(";")


def places(text, value, depth=2):
    yield text
    if isinstance(value, Box):
        inside = [(f"{text}.{name}", item) for name, item in vars(value).items()]
    elif isinstance(value, dict):
        inside = [(f"{text}[{key!r}]", item) for key, item in value.items()]
    else:
        inside = [(f"{text}[{n}]", item) for n, item in enumerate(value)] if type(value) is list else []
    for inner in inside if depth else ():
        yield from places(*inner, depth - 1)


def spelt(value, seen):
    """Like `repr`, but each object has a number, and is spelt out only once."""
    if isinstance(value, (int, str)):
        return repr(value)
    if isinstance(value, tuple):
        return "(" + ", ".join(spelt(item, seen) for item in value) + "," * (len(value) == 1) + ")"
    if id(value) in seen:
        return f"@{seen.index(id(value))}"
    seen.append(id(value))
    label = f"@{len(seen) - 1}"
    if isinstance(value, Box):
        return (
            label
            + "Box("
            + ", ".join(f"{key}={spelt(item, seen)}" for key, item in vars(value).items())
            + ")"
        )
    if isinstance(value, dict):
        return label + "{" + ", ".join(f"{key!r}: {spelt(item, seen)}" for key, item in value.items()) + "}"
    if isinstance(value, set):
        return label + repr(value)
    items = "[" + ", ".join(spelt(item, seen) for item in value) + "]"
    return label + (items if isinstance(value, list) else f"deque({items})")


def memory():
    """Straight-line code that shares, copies and changes objects; and its variables after each line."""
    lines, states, space = [], [], dict(START)
    while len(lines) < 30:
        known = [place for name in NAMES if name in space for place in places(name, space[name])] or ["0"]
        line = (
            random.choice(STATEMENTS).replace("V", random.choice(VALUES)).replace("N", random.choice(NAMES))
        )
        line = line.replace("X", random.choice(known)).replace("Y", random.choice(known))
        trial = dict(START)
        try:
            exec("\n".join([*lines, line]), trial)
        except Exception:
            continue
        lines, space, seen = [*lines, line], trial, []
        states.append([f"{name} {spelt(space[name], seen)}" for name in "_" + NAMES if name in space])
    return PRELUDE + "\n".join(lines), states


def table():
    """A loop, and its variables and condition at the end of each turn."""
    a, b, c = (random.randint(2, 5) for _ in range(3))
    source = f"""total, kept = 0, [[]]
for n in range({a}, {a + b + c}):
    total = total * {b} % 11 + n
    if total % {c} == 0:
        kept[0].append(n)
"""
    rows = []
    exec(
        source + f"    rows.append([str(part) for part in (n, total, total % {c} == 0, kept)])",
        {"rows": rows},
    )
    return source, rows


def calls():
    """A recursion, and each of its calls with its result."""
    a, b, c = (random.randint(1, 3) for _ in range(3))
    source = (
        f"def f(n, way):\n    return len(way) if n < 1 else f(n - {a}, way + [n]) * {c} + f(n - {b}, way)\n"
    )
    space, made = {}, []
    exec(source, space)
    plain = space["f"]

    def noted(n, way):
        place = len(made)
        made.append(None)
        result = plain(n, way)
        made[place] = [f"f(n={n}, way={way}) → {result}"]
        return result

    space["f"] = noted
    noted(3, [])
    return source + "f(3, [])", made


START = {}
exec(PRELUDE, START)
Box = START["Box"]
random.seed(int(sys.argv[1]))
print(json.dumps([memory(), table(), calls()]))
