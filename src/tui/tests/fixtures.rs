//! Diagnoses of real runs, with suspects and verdicts given rather than computed.

use crate::diagnosis::{Diagnosis, Outcome, Suspect};
use crate::oracle::{Level, Verdict};
use crate::slice::{Slice, Trail};
use crate::spectrum::{Block, Spectrum};
use crate::suite::{TestOutcome, TestResult};
use crate::tracer::trace_source;

pub(super) fn unranked(source: &str, stdin: &str) -> Diagnosis {
    Diagnosis::of_run(trace_source(source, stdin), 4)
}

/// Each suspect is the last term with that text.
pub(super) fn ranked(mut diagnosis: Diagnosis, suspects: &[&str]) -> Diagnosis {
    let (run, start) = (&diagnosis.run, diagnosis.start);
    let suspect = |(text, probability): (&&str, f64)| {
        let term = run.program.ids().rfind(|&id| run.program.text(id) == *text).unwrap();
        let hints = ["Look at", "The value of", "The idea behind", "An edit of"]
            .map(|rung| format!("{rung} `{text}`."));
        Suspect {
            term,
            probability,
            event: Trail::new(run).nearest(start, term),
            hints: hints.into(),
            mistake: None,
            piece: None,
        }
    };
    diagnosis.suspects = suspects.iter().zip([0.72, 0.14, 0.06, 0.03]).map(suspect).collect();
    diagnosis.slice = Slice::new(&run.program, &run.recording, start.as_slice()).terms.into_keys().collect();
    diagnosis.verdict = Some(Verdict {
        level: Level::Trust,
        probability: 0.91,
        reasons: vec!["The first suspect is far ahead of the second.".into()],
        track_record: Some((0.93, 412)),
        advice: None,
    });
    diagnosis
}

pub(super) fn ages() -> Diagnosis {
    let source = "import time\nyear = int(\"2026\")\nage = input(\"Your age? \")\nprint(\"Twice as old in:\")\nprint(year + age)\n";
    let mut diagnosis = ranked(unranked(source, "19\n"), &["input(\"Your age? \")", "age", "year + age"]);
    diagnosis.run.exception.as_mut().unwrap().traceback = "Traceback (most recent call last):\n  File \"main.py\", line 5, in <module>\n    print(year + age)\nTypeError: unsupported operand type(s) for +: 'int' and 'str'\n".into();
    diagnosis
}

pub(super) fn loops() -> Diagnosis {
    let source = "\
def add(items, item):
    items.append(item)

marks = []
copy = marks
for n in range(40):
    if n == 17:
        add(copy, n)
print(\"Marks:\", marks)
";
    unranked(source, "")
}

pub(super) fn failed_tests() -> Diagnosis {
    let source = "mark = int(input())\nif mark > 50:\n    word = 'pass'\nelse:\n    word = 'fail'\nprint('Mark:', mark)\nprint('Result:', word)\n";
    let test = |name: &str, mark: &str, outcome| {
        let run = trace_source(source, mark);
        let (actual, start) =
            (run.stdout.text.clone(), run.recording.printed.last().map(|printed| printed.call));
        let expected = format!("Mark: {mark}\nResult: pass\n");
        TestResult {
            name: name.into(),
            outcome,
            given: mark.into(),
            expected,
            actual,
            run: Some(run).filter(|_| outcome != TestOutcome::Passed),
            start,
        }
    };
    let tests = vec![
        test("high", "80", TestOutcome::Passed),
        test("edge", "50", TestOutcome::Wrong),
        test("low", "40", TestOutcome::Wrong),
    ];
    let bare = Diagnosis::of_run(tests[1].run.clone().unwrap(), 4);
    let program = &bare.run.program;
    let block = |lines: &[u32], reached: [bool; 3]| {
        let statements = program
            .ids()
            .filter(|&id| program[id].kind.is_statement() && lines.contains(&program[id].span.line));
        Block { statements: statements.collect(), reached: reached.into() }
    };
    let blocks = vec![
        block(&[1, 2, 6, 7], [true; 3]),
        block(&[3], [true, false, false]),
        block(&[5], [false, true, true]),
    ];
    let spectrum = Some(Spectrum { blocks, failed: vec![false, true, true] });
    ranked(
        Diagnosis { outcome: Outcome::TestsFailed, start: tests[1].start, tests, spectrum, ..bare },
        &["mark > 50", "50"],
    )
}
