//! Trails of real runs.

use super::{Row, Trail};
use crate::run::Run;
use crate::tracer::trace_source;

fn lines(rows: &[Row]) -> Vec<String> {
    let line = |row: &Row| {
        let note = row.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        let text = format!("{} {} = {}{note}", row.relation.words(), row.label, row.value);
        text.trim().trim_end_matches(" =").to_owned()
    };
    rows.iter().map(line).collect()
}

/// From the failure to the first term with the given text.
fn path(run: &Run, text: &str) -> Vec<String> {
    let suspect =
        run.program.ids().find(|&id| run.program[id].kind.is_term() && run.program.text(id) == text);
    lines(&Trail::new(run).path(run.recording.failure.unwrap(), Some(suspect.unwrap()), None))
}

#[test]
fn a_binding_and_its_expression_are_one_step() {
    let run = trace_source("year = 2026\nage = input()\nprint(year + age)\n", "19\n");
    assert_eq!(
        path(&run, "input()"),
        [
            "year + age = int + str",
            "used year = 2026",
            "used age = '19'",
            "got its value from input() = '19' (made here)"
        ]
    );
}

#[test]
fn callees_and_literals_have_no_rows() {
    let run = trace_source("word = 'abc'\nsize = max(len(word), 1)\nsize[0]\n", "");
    let rows = lines(&Trail::new(&run).overview(run.recording.failure.unwrap()));
    assert!(rows.contains(&"used len(word) = 3".into()), "{rows:#?}");
    assert!(
        !rows.iter().any(|row| row.starts_with("used max =") || row.starts_with("used 1 =")),
        "{rows:#?}"
    );
}

#[test]
fn a_question_that_was_asked_again_leads_to_the_error_that_was_caught() {
    let source = "while True:\n    try:\n        a, b = input().split(',')\n        break\n    except ValueError:\n        pass\n";
    let run = trace_source(source, "1/2\n");
    let rows = lines(&Trail::new(&run).overview(run.recording.failure.unwrap()));
    assert!(rows.iter().any(|row| row.starts_with("caught an error from a, b")), "{rows:#?}");
}

#[test]
fn a_decision_and_its_test_are_one_step() {
    let run = trace_source("limit = 0\nif limit < 5:\n    print(1 / 0)\n", "");
    let rows = path(&run, "limit");
    assert!(rows.contains(&"ran because if limit < 5 = True".into()), "{rows:#?}");
    assert!(!rows.iter().any(|row| row.starts_with("used limit < 5")), "{rows:#?}");
}

#[test]
fn a_long_loop_keeps_its_first_last_and_unusual_turns() {
    let source = "total = 7\nfor n in range(500):\n    if n == 250:\n        total = total * 1\n    total = total + 1\ntotal[0]\n";
    let rows = path(&trace_source(source, ""), "7");
    assert!(rows.len() < 16, "{rows:#?}");
    for part in
        ["total + 1 = 507 (turn 500)", "more turns like this", "total * 1 = 257 (turn 251)", "(turn 1)"]
    {
        assert!(rows.iter().any(|row| row.contains(part)), "no {part:?} in {rows:#?}");
    }
}

#[test]
fn a_cycle_of_calls_is_shown_once_with_a_count() {
    let run = trace_source(
        "def even(n):\n    return odd(n - 1)\ndef odd(n):\n    return even(n - 1)\neven(7)\n",
        "",
    );
    let rows = path(&run, "7");
    assert!(rows[0].contains("called each other 49"), "{rows:#?}");
    assert!(rows.len() < 16 && rows.iter().any(|row| row.contains("more calls like this")), "{rows:#?}");
}

#[test]
fn swallowed_exceptions_are_listed_once_for_each_place() {
    let run = trace_source(
        "for text in 'ab':\n    try:\n        int(text)\n    except ValueError:\n        pass\n",
        "",
    );
    assert_eq!(
        lines(&Trail::new(&run).swallowed()),
        [
            "caught an error from int(text) = ValueError: invalid literal for int() with base 10: 'b' (caught by an except)"
        ]
    );
}
