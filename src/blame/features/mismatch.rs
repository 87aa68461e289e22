//! How the answers differ from those expected, and which terms hold a piece of either.

use super::failure::mention;
use super::sheet::{Sheet, View::*, ratio};
use super::tests_run::failing_runs;
use super::{Facts, values};
use crate::run::Value;
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::Literal;

/// How much of an answer is read, in characters, and of how many tests.
const MOST_TEXT: usize = 2000;
const MOST_TESTS: usize = 30;

pub(super) fn head(text: &str) -> &str {
    text[..text.char_indices().nth(MOST_TEXT).map_or(text.len(), |(place, _)| place)].trim_end()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",:$%()[]{}'\"".contains(c));
    words.filter(|word| !word.is_empty())
}

/// The first words that differ: the expected one, then the one that came.
fn first_difference<'a>(expected: &'a str, actual: &'a str) -> (&'a str, &'a str) {
    let padded = |text| words(text).chain([""]);
    padded(expected).zip(padded(actual)).find(|(a, b)| a != b).unwrap_or_default()
}

/// The first description that fits the difference, from 1.
fn shape(expected: &str, actual: &str) -> u8 {
    let (wanted, got) = first_difference(expected, actual);
    let numbers = wanted.parse::<f64>().ok().zip(got.parse::<f64>().ok());
    let numeric = |holds: fn(f64, f64) -> bool| numbers.is_some_and(|(wanted, got)| holds(wanted, got));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let sorted = |text| {
        let mut all: Vec<_> = words(text).collect();
        all.sort_unstable();
        all
    };
    let is_truth = |word| matches!(word, "True" | "False");
    let shapes = [
        actual.is_empty(),
        actual == "None",
        got == "None" || actual.ends_with("None"),
        wanted == "None",
        expected.eq_ignore_ascii_case(actual),
        squeezed(expected) == squeezed(actual),
        wanted == got,
        actual.ends_with(expected) && actual.lines().count() > expected.lines().count(),
        got.is_empty(),
        wanted.is_empty(),
        sorted(expected) == sorted(actual),
        is_truth(wanted) && is_truth(got),
        numeric(|wanted, got| wanted == got),
        numeric(|wanted, got| wanted == -got),
        numeric(|wanted, got| wanted != got && (wanted - got).abs() < 1.0),
        numeric(|_, got| got == 0.0),
        numeric(|wanted, got| wanted - got == 1.0),
        numeric(|wanted, got| got - wanted == 1.0),
        numeric(|wanted, got| got < wanted),
        numbers.is_some(),
        wanted.parse::<f64>().is_ok() != got.parse::<f64>().is_ok(),
        super::names::resemblance(wanted, got) > 0,
    ];
    shapes.iter().position(|&fits| fits).unwrap_or(shapes.len()) as u8 + 1
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let tests: Vec<_> = facts.tests.iter().take(MOST_TESTS).collect();
    let wrong: Vec<_> = tests.iter().copied().filter(|test| test.outcome == TestOutcome::Wrong).collect();
    let first = facts.mismatch.map(|(expected, actual)| (head(expected), head(actual)));
    let (expected, actual) = first.unwrap_or_default();
    let first_shape = first.map_or(0, |_| shape(expected, actual));
    let among_wrong = |holds: &dyn Fn(&TestResult) -> bool| {
        ratio(wrong.iter().filter(|test| holds(test)).count(), wrong.len())
    };
    let compared = |measure: fn(&str) -> usize| (measure(actual).cmp(&measure(expected)) as i8 + 1) as u8;
    sheet.overall_category("difference", first_shape);
    sheet.overall(
        "same difference",
        among_wrong(&|test| shape(head(&test.expected), head(&test.actual)) == first_shape),
    );
    sheet.overall("same wrong answer", among_wrong(&|test| head(&test.actual) == actual));
    sheet.overall("answer expected elsewhere", tests.iter().any(|test| head(&test.expected) == actual));
    sheet.overall("lines against expected", compared(|text| text.lines().count()));
    sheet.overall("words against expected", compared(|text| words(text).count()));
    sheet.overall("same opening", expected.chars().next() == actual.chars().next());
    describe_literals(facts, &tests, first_difference(expected, actual), sheet);
    describe_values(facts, sheet);
    describe_gaps(facts, first_difference(expected, actual), sheet);
}

/// Whether the program's constants are spelt as the expected answers spell them.
fn describe_literals(facts: &Facts, tests: &[&TestResult], (wanted, got): (&str, &str), sheet: &mut Sheet) {
    let program = facts.program;
    let joined = |part: fn(&TestResult) -> &str| {
        tests.iter().map(|test| head(part(test))).collect::<Vec<_>>().join("\n")
    };
    let (expected, actual, given) =
        (joined(|test| &test.expected), joined(|test| &test.actual), joined(|test| &test.given));
    let lowered = expected.to_lowercase();
    let text = |id| match &program[id].literal {
        _ if tests.is_empty() => None,
        Some(Literal::Str(text)) => Some(text.trim()).filter(|text| !text.is_empty()),
        literal => literal.as_ref().map(|_| program.text(id)),
    };
    let is_in = |all: &str, text: &str| mention(all, text).is_some();
    sheet.category("constant in the answers", &[FirstChild, SecondChild], |id| {
        text(id).map_or(0, |text| match (is_in(&expected, text), is_in(&actual, text)) {
            (false, _) if is_in(&lowered, &text.to_lowercase()) => 1,
            (false, false) => 2,
            (expected, actual) => 2 + u8::from(expected) + 2 * u8::from(actual),
        })
    });
    sheet.amount("constant printed but never expected", &[Around, Program], |id| {
        text(id).is_some_and(|text| is_in(&actual, text) && !is_in(&expected, text))
    });
    sheet.amount("constant in the input", &[Parent], |id| text(id).is_some_and(|text| is_in(&given, text)));
    sheet.amount("constant holds the wrong word", &[], |id| text(id).is_some_and(|text| is_in(text, got)));
    sheet.amount("constant holds the wanted word", &[Around], |id| {
        text(id).is_some_and(|text| is_in(text, wanted))
    });
}

fn shows(value: &Value, answer: &str) -> bool {
    value.text == answer
        || value.string.as_deref() == Some(answer)
        || value.number.is_some_and(|number| answer.parse() == Ok(number))
}

/// A term that already holds the right answer puts the fault after it.
fn describe_values(facts: &Facts, sheet: &mut Sheet) {
    let runs: Vec<_> = (failing_runs(facts).into_iter())
        .map(|(test, run)| {
            let (expected, actual) = (head(&test.expected), head(&test.actual));
            let (wanted, got) = first_difference(expected, actual);
            let is_collection = expected.starts_with(['[', '(', '{']);
            (run, [expected, if is_collection { expected } else { wanted }], [actual, got])
        })
        .collect();
    let holding = |id, right: bool| {
        let holds = runs.iter().filter(|(run, wanted, got)| {
            let last = values::sampled(&run.recording, id)
                .next_back()
                .filter(|_| run.program.shares(facts.program, id));
            let answers = if right { wanted } else { got };
            last.is_some_and(|value| answers.iter().any(|answer| !answer.is_empty() && shows(value, answer)))
        });
        ratio(holds.count(), runs.len())
    };
    sheet.amount("held the right answer", &[Parent, Within, Around, Previous, Program], |id| {
        holding(id, true)
    });
    sheet.amount("held the wrong answer", &[Parent, Within, Around], |id| holding(id, false));
}

/// A number that was left out, or used once too often, is the gap between the two answers.
fn describe_gaps(facts: &Facts, (wanted, got): (&str, &str), sheet: &mut Sheet) {
    let numbers =
        wanted.parse::<f64>().ok().zip(got.parse::<f64>().ok()).filter(|(wanted, got)| wanted != got);
    let holds = |id, gaps: fn(f64, f64) -> [f64; 2]| {
        let is_gap = |number: f64| {
            let mut gaps = numbers.into_iter().flat_map(|(wanted, got)| gaps(wanted, got));
            gaps.any(|gap| (gap - number).abs() < 0.011)
        };
        values::sampled(facts.recording, id).filter_map(|value| value.number).any(is_gap)
    };
    sheet.amount("held the answers' difference", &[Around], |id| holds(id, |a, b| [a - b, b - a]));
    sheet.amount("held the answers' ratio", &[Around], |id| holds(id, |a, b| [a / b, b / a]));
}
