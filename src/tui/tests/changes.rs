//! What the student is told after running again.

use super::fixtures::unranked;
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::sandbox::{Pool, Scratch, repeatable_job};
use crate::tracer::Python;
use crate::tui::change::between;

#[test]
fn a_new_run_is_fixed_further_or_the_same() {
    let before = unranked("xs = [1]\nfor i in (0, 1, 2):\n    print(xs[i])\nprint(1 / 0)\n", "");
    for (after, news) in [
        (
            "xs = [1]\nfor i in (0, 1, 2):\n    print(xs[i])\nprint(1 / 0)\n",
            "The same: the file has not changed",
        ),
        (
            "# moved\n\nxs = [2]\nfor i in (0, 1, 2):\n    print(xs[i])\nprint(1 / 0)\n",
            "The same: it still fails",
        ),
        ("xs = [1, 2]\nfor i in (0, 1, 2):\n    print(xs[i])\nprint(1 / 0)\n", "The same"),
        ("xs = [1]\nfor i in (0, 1, 2):\n    print(xs[j])\nprint(1 / 0)\n", "Different"),
        (
            "xs = [7]\nfor i in (0, 1, 2):\n    try:\n        print(xs[i])\n    except:\n        pass\n",
            "No error now, but",
        ),
        (
            "xs = [1]\nfor i in (0, 1, 2):\n    try:\n        print(xs[i])\n    except:\n        xs += [0]\n",
            "No error now: your new code",
        ),
        ("xs = [1]\nfor i in (0, 1, 2):\n    print(xs[0])\nprint(1 / 0)\n", "Further"),
        ("xs = [one]\nfor i in (0, 1, 2):\n    print(xs[i])\nprint(1 / 0)\n", "Different"),
        ("xs = [1\nfor i in (0, 1, 2):\n", "Different: Python cannot read"),
        ("xs = [1]\n", "Fixed"),
    ] {
        let told = between(&before, &unranked(after, "")).text;
        assert!(told.starts_with(news), "{after}: {told}");
    }
}

#[test]
fn luck_is_not_called_a_fix() {
    let source = "print(1 / int(input()))\n";
    assert!(between(&unranked(source, "0\n"), &unranked(source, "1\n")).text.contains("may fail again"));
}

#[test]
fn another_endless_loop_is_not_the_same() {
    let loops = |step: &str| format!("n = 3\nwhile n > 0:\n    n {step} 1\nwhile n < 5:\n    n *= 1\n");
    let (pool, job) = (Pool::new(&Python::for_tests()), repeatable_job(5_000));
    let stopped = |source: String| {
        Diagnosis::of_run(pool.trace(&Scratch::from_texts(&source, []), &job, &[]).unwrap(), RUNGS)
    };
    assert!(between(&stopped(loops("+=")), &stopped(loops("-="))).text.starts_with("Further"));
}
