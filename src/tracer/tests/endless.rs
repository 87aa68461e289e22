//! A run is stopped unasked only if it cannot end.

use super::*;
use crate::run::Ending;

/// Looks at once, and then ever less often.
fn watched(source: &str, stdin: &str) -> Run {
    let job = Job { proves_endless_after: Some(Duration::ZERO), ..job() };
    trace_in(&folder_with(&[("main.py", source)]), &job, stdin)
}

#[track_caller]
fn assert_proved(source: &str, stdin: &str, line: u64) {
    let run = watched(source, stdin);
    let found = run.surroundings.endless_loop.map(|span| span.line.into());
    assert_eq!((run.ending, found), (Ending::Stopped, Some(line)), "{source}");
}

#[test]
fn the_loops_that_beginners_leave_endless_are_shown_to_be() {
    for case in cases(include_str!("../../../tests/fixtures/tracer/endless.jsonl")) {
        let source = case["buggy"].as_str().unwrap().replace("100000", "10");
        assert_proved(&source, case["stdin"].as_str().unwrap(), case["loop_line"].as_u64().unwrap());
    }
    assert_proved(
        "while True:\n    try:\n        n = int(input())\n        break\n    except Exception:\n        print('again')\n",
        "x\n",
        1,
    );
    assert_proved("seen, i = [], 0\nwhile i < 3:\n    seen.append(i)\n", "", 2);
    assert_proved(
        "class Node:\n    def after(self):\n        return self\nnode = Node()\nwhile node:\n    node = node.after()\n",
        "",
        5,
    );
}

#[test]
fn a_loop_that_only_seems_to_stand_still_runs_to_its_end() {
    let lines = "more\n".repeat(20_000) + "end\n";
    for source in [
        "while input() != 'end':\n    pass\n",
        "import time\nend = time.time() + 0.5\nwhile time.time() < end:\n    pass\n",
        "import random\nwhile random.randrange(20000):\n    pass\n",
        "items = iter(range(20000, -1, -1))\nwhile next(items):\n    pass\n",
        "for _ in range(9000):\n    i = 0\n    while i < 2:\n        i += 1\n",
        "def count(seen=[0]):\n    seen[0] += 1\n    return seen[0]\nwhile count() < 9000:\n    pass\n",
        "n = 0\ndef tick():\n    global n\n    n += 1\n    if n == 9000:\n        exit()\nwhile True:\n    tick()\n",
        "i, items = 0, [0] * 9000\ntry:\n    while True:\n        i += 1\n        items[i]\nexcept IndexError:\n    pass\n",
        "n = 9000\ntry:\n    while True:\n        n -= 1\n        x = 1 / n\nexcept ZeroDivisionError:\n    pass\n",
        "ahead, behind = 9000, 0\nwhile ahead > behind:\n    ahead += 1\n    behind += 2\n",
        "class Box:\n    n = 0\nbox = Box()\nwhile Box.n < 9000:\n    type(box).n += 1\n",
        "import threading\ndone = []\nthreading.Timer(0.5, done.append, [1]).start()\nwhile not done:\n    pass\n",
        "import signal, sys\nsignal.signal(signal.SIGALRM, lambda *_: sys.exit())\nsignal.alarm(1)\nwhile True:\n    pass\n",
        "def ones():\n    while True:\n        yield 1\nfor _ in zip(ones(), range(9000)):\n    pass\n",
    ] {
        let run = watched(source, &lines);
        assert_eq!((run.ending, run.stderr.text.as_str()), (Ending::Finished, ""), "{source}");
    }
}
