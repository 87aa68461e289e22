//! Edits of small programs, tried for real.

use std::ops::ControlFlow;

use super::Effect::*;
use super::experiment::Outcome;
use super::{Effect, Idea, Proposal, UNWATCHED, Watch, failure, suite};
use crate::error::Result;
use crate::sandbox::{Pool, Scratch, repeatable_job};
use crate::suite::{CorpusTest, Suite};
use crate::syntax::{Edit, FileId, TermId};
use crate::tracer::Python;

/// Each change replaces the first place where its text stands.
fn proposals(source: &str, changes: &[(&str, &str)]) -> Vec<Proposal> {
    let proposal = |&(old, new): &(&str, &str)| {
        let start = source.find(old).unwrap();
        let edit = Edit { file: FileId::SCRIPT, bytes: start..start + old.len(), text: new.into() };
        Proposal { chance: 0.5, ..Proposal::new(TermId(0), vec![edit], Idea::Variable, String::new()) }
    };
    changes.iter().map(proposal).collect()
}

fn on_source(source: &str, stdin: &str, changes: &[(&str, &str)], watch: Watch) -> Result<Vec<Outcome>> {
    let (pool, scratch) = (Pool::new(&Python::for_tests()), Scratch::from_texts(source, []));
    let run = pool.trace(&scratch, &repeatable_job(50_000), stdin.as_bytes()).unwrap();
    Ok(failure::search(&pool, &scratch, &run, watch)?.only(proposals(source, changes)))
}

fn effects(source: &str, stdin: &str, changes: &[(&str, &str)]) -> Vec<Effect> {
    on_source(source, stdin, changes, UNWATCHED).unwrap().iter().map(|outcome| outcome.effect).collect()
}

#[test]
fn tells_what_each_edit_did_to_a_crash() {
    let source = "print('hi')\nage = input('Age? ')\nnext = age + 1\nprint(100 // next)\n";
    let read = "input('Age? ')";
    let changes = [
        (read, "int(input('Age? '))"),
        (read, "-1"),
        ("'hi'", "'ho'"),
        ("'hi'", "hi"),
        (read, "("),
        ("age + 1", "sum(1 for _ in iter(int, 1))"),
    ];
    let tried = on_source(source, "19\n", &changes, UNWATCHED).unwrap();
    let seen: Vec<_> = tried.iter().map(|outcome| outcome.effect).collect();
    assert_eq!(seen, [Cured, Further, Unchanged, Worse, Inconclusive, Inconclusive]);
    assert!(tried[0].kept == 1.0 && tried[1].kept < 0.5);
    assert_eq!(tried[0].account, "it ran to the end and went on to print \"5\"");
    assert_eq!(
        tried[1].account,
        "it got past this error, and then met another problem: ZeroDivisionError on line 4"
    );
}

#[test]
fn an_edit_that_only_silences_the_error_is_no_cure() {
    let source = "marks = [1, 2, 3, 4, 5]\nfor i in range(len(marks) + 1):\n    print(marks[i])\n";
    let (bound, body) = ("len(marks) + 1", "print(marks[i])");
    let caught = "try:\n        print(marks[i])\n    except IndexError:\n        pass";
    let changes = [(bound, "len(marks)"), (bound, "0"), (bound, "1"), (body, "pass"), (body, caught)];
    assert_eq!(effects(source, "", &changes), [Cured, Silenced, Silenced, Silenced, Silenced]);
}

#[test]
fn an_edit_that_drops_the_failing_term_is_no_cure() {
    let changes = [("10 + 4 / n", "10"), ("n = 0", "n = 2")];
    assert_eq!(effects("n = 0\nprint(10 + 4 / n)\n", "", &changes), [Silenced, Cured]);
}

#[test]
fn follows_the_failing_line_past_inserted_lines() {
    let source = "def add():\n    total += 1\ntotal = 0\nadd()\nprint(totl)\n";
    let tried = on_source(source, "", &[("total += 1", "global total\n    total += 1")], UNWATCHED).unwrap();
    assert_eq!(tried[0].account, "it got past this error, and then met another problem: NameError on line 5");
}

#[test]
fn asking_for_input_that_was_never_typed_is_as_far_as_a_cure_can_get() {
    let source = "while True:\n    print(input() + 1)\n";
    assert_eq!(effects(source, "1\n", &[("input()", "int(input())")]), [Cured]);
    assert_eq!(effects(source, "1\n2\n", &[("input()", "int(input())")]), [Further]);
    assert_eq!(effects(source, "1\n", &[("+ 1", "+ input()")]), [Worse]);
}

#[test]
fn tries_edits_on_runaway_loops_and_recursion() {
    let source = "n = 5\nwhile n != 0:\n    n -= 2\n";
    assert_eq!(effects(source, "", &[("!=", ">"), ("!=", "=="), ("5", "7")]), [Cured, Silenced, Unchanged]);
    let source = "def down(n):\n    if n == 0:\n        return 0\n    return down(n + 1)\ndown(3)\n";
    assert_eq!(effects(source, "", &[("+", "-"), ("3", "0"), ("3", "4")]), [Cured, Silenced, Unchanged]);
}

#[test]
fn skips_a_program_that_does_not_fail_the_same_way_again() {
    let pool = Pool::new(&Python::for_tests());
    let with_file = |text: &str| Scratch::from_texts("int(open('n').read())", [(&"n".into(), &text.into())]);
    let run = pool.trace(&with_file("one"), &repeatable_job(50_000), &[]).unwrap();
    let skipped = failure::search(&pool, &with_file("1"), &run, UNWATCHED).err().unwrap();
    assert!(skipped.to_string().contains("did not fail in the same way"));
}

#[test]
fn can_be_cancelled() {
    let cancelled = on_source("1 / 0", "", &[("0", "1")], &|_, _| ControlFlow::Break(())).unwrap();
    assert!(cancelled.is_empty());
}

#[test]
fn counts_the_tests_that_an_edit_cures_and_breaks() {
    let source = "def sign(n):\n    if n > 2:\n        return 1\n    return 0\n";
    let test =
        |(n, sign)| CorpusTest { call: Some(format!("sign({n})")), stdin: None, expected: format!("{sign}") };
    let suite = Suite::from_corpus(&[(0, 0), (1, 1), (2, 1), (3, 1)].map(test));
    let pool = Pool::new(&Python::for_tests());
    let results =
        suite.run(&pool, &Scratch::from_texts(source, []), &repeatable_job(50_000), &|_, _| {}).unwrap();
    let changes = [("2", "0"), ("2", "1"), ("2", "2.5"), ("return 0", "return 7"), ("2", "-1"), ("2", ")")];
    let tried = suite::search(&pool, &results, UNWATCHED).unwrap().only(proposals(source, &changes));
    let seen: Vec<_> = tried.iter().map(|outcome| outcome.effect).collect();
    assert_eq!(seen, [Cured, Unchanged, Unchanged, Unchanged, Worse, Inconclusive]);
    let partly =
        suite::search(&pool, &results, UNWATCHED).unwrap().only(proposals(source, &[("> 2", "in (1, 3)")]));
    assert_eq!(partly[0].account, "1 more test passed, but not all");
}

#[test]
fn a_name_error_on_the_same_line_is_not_further() {
    assert_eq!(effects("age = '7'\nprint(age + 1)\n", "", &[("age + 1", "int(age) + one")]), [Worse]);
}

#[test]
fn a_failure_in_a_line_that_the_edit_wrote_is_no_second_mistake() {
    let source = "n = 0\nprint(4 / n)\nprint(1)\n";
    assert_eq!(effects(source, "", &[("4 / n)\nprint(1)", "4 / 1)\nprint(int('x'))")]), [Nearer]);
}

#[test]
fn a_raise_of_the_students_own_is_cured_by_its_check_and_not_by_its_removal() {
    let source = "n = 4\nif n > 0:\n    raise ValueError\nprint(n)\n";
    assert_eq!(effects(source, "", &[(">", "<"), ("raise ValueError", "pass")]), [Cured, Silenced]);
}

#[test]
fn a_call_that_now_begins_and_fails_inside_got_further() {
    assert_eq!(effects("def f():\n    return 1 / 0\nf(2)\n", "", &[("f()", "f(n)")]), [Further]);
}
