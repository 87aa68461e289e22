//! What is kept of one submission's diagnosis, and the cause that it is grouped under.

use std::collections::HashMap;

use serde::Serialize;

use crate::diagnosis::{Diagnosis, Outcome};
use crate::error::Result;
use crate::mistakes::catalogue;
use crate::oracle::Level;
use crate::os;
use crate::run::Ending;
use crate::suite::TestOutcome;
use crate::text::cells::{clean, truncate};

const WIDEST_CELL: usize = 200;

/// The columns of the CSV, and the fields of a submission in JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Row {
    pub(crate) submission: String,
    pub(crate) outcome: &'static str,
    pub(crate) succeeded: bool,
    pub(crate) cause: String,
    /// The catalogue's name for the cause.
    pub(crate) mistake: Option<String>,
    pub(crate) summary: String,
    /// The first suspect's place, or else the failure's.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) suspect: Option<String>,
    pub(crate) verdict: Option<Level>,
    pub(crate) exception: Option<String>,
    pub(crate) tests_passed: Option<usize>,
    pub(crate) tests_run: Option<usize>,
}

impl Row {
    pub(super) fn new(name: &str, diagnosis: &Result<Diagnosis>) -> Self {
        let row = match diagnosis {
            Ok(diagnosis) => Self::of_diagnosis(diagnosis),
            Err(error) => Self {
                outcome: "not-run",
                cause: cell(&format!("not run: {error}")),
                summary: "Not run".into(),
                ..Self::default()
            },
        };
        Self { submission: clean(name), ..row }
    }

    fn of_diagnosis(diagnosis: &Diagnosis) -> Self {
        let (program, suspect) = (&diagnosis.run.program, diagnosis.suspects.first());
        let span = suspect.map(|suspect| program[suspect.term].span).or(diagnosis.failure_span());
        let span = span.filter(|_| !diagnosis.succeeded());
        let name = suspect.and_then(|suspect| suspect.mistake.as_deref());
        let mistake = catalogue().find(|mistake| Some(mistake.name) == name);
        let tests = |counts: fn(TestOutcome) -> bool| {
            (!diagnosis.tests.is_empty())
                .then(|| diagnosis.tests.iter().filter(|test| counts(test.outcome)).count())
        };
        let exception = diagnosis.run.exception.as_ref().filter(|_| !diagnosis.succeeded());
        Self {
            submission: String::new(),
            outcome: match diagnosis.outcome {
                Outcome::Finished => "finished",
                Outcome::Crashed => "crashed",
                Outcome::Stopped => "stopped",
                Outcome::SyntaxError => "syntax-error",
                Outcome::TestsFailed => "tests-failed",
            },
            succeeded: diagnosis.succeeded(),
            cause: cell(&mistake.map_or_else(|| symptom(diagnosis), |mistake| mistake.summary.into())),
            mistake: name.map(String::from),
            summary: cell(&diagnosis.headline()),
            file: span.map(|span| cell(&program.file(span.file).name)),
            line: span.map(|span| span.line),
            suspect: suspect.and_then(|suspect| program.text(suspect.term).lines().next()).map(cell),
            verdict: diagnosis.verdict.as_ref().map(|verdict| verdict.level),
            exception: exception.map(|error| cell(&format!("{}: {}", error.type_name, error.message))),
            tests_passed: tests(|outcome| outcome == TestOutcome::Passed),
            tests_run: tests(|outcome| outcome != TestOutcome::Skipped),
        }
    }

    /// What sets it apart within its group.
    pub(crate) fn detail(&self) -> String {
        match (self.line, &self.suspect) {
            (Some(line), Some(suspect)) => format!("{}; see line {line}: {suspect}", self.summary),
            _ => self.summary.clone(),
        }
    }
}

fn cell(text: &str) -> String {
    truncate(&clean(&os::without_home(text).chars().take(2 * WIDEST_CELL).collect::<String>()), WIDEST_CELL)
}

/// What stands in for a cause that the catalogue does not know.
fn symptom(diagnosis: &Diagnosis) -> String {
    let (run, test) = (&diagnosis.run, diagnosis.failing_tests().next());
    match (run.ending, &run.exception, test) {
        _ if diagnosis.succeeded() && diagnosis.tests.is_empty() => "ran without an error".into(),
        _ if diagnosis.succeeded() => "passed every test".into(),
        (Ending::Stopped, ..) => "did not end in time".into(),
        (Ending::Killed(_), ..) => "was ended by the system".into(),
        (.., Some(test)) if test.outcome == TestOutcome::Wrong && diagnosis.asked.is_some() => {
            "a wrong answer".into()
        }
        (.., Some(test)) if test.outcome == TestOutcome::Wrong => {
            format!("a wrong answer, first in test {}", test.name)
        }
        (_, Some(exception), _) => shape(&exception.type_name, &exception.message),
        _ => "exited with an error status".into(),
    }
}

/// The error without the names, values and line numbers that differ from student to student.
fn shape(type_name: &str, message: &str) -> String {
    let message = message.lines().next().unwrap_or_default();
    // What these quote is a type or punctuation, which students have in common.
    let keeps_quotes = matches!(type_name, "TypeError" | "SyntaxError") && !message.contains("argument");
    let pieces: Vec<_> = message.split('\'').collect();
    let is_quoted = |index: usize| index % 2 == 1 && pieces.len() % 2 == 1 && !keeps_quotes;
    let pieces: Vec<_> =
        pieces.iter().enumerate().map(|(index, &piece)| if is_quoted(index) { "…" } else { piece }).collect();
    let general = |word: &str| match word.trim_end_matches(')') {
        number if number.parse::<i64>().is_ok() => word.replace(number, "N"),
        _ if word.ends_with("()") && message.contains("positional") => "…()".into(),
        _ => word.into(),
    };
    let words: Vec<_> = pieces.join("'").split_whitespace().map(general).collect();
    if words.is_empty() { type_name.into() } else { format!("{type_name}: {}", words.join(" ")) }
}

/// The submissions that share a cause, by their indices.
pub(crate) struct Group<'a> {
    pub(crate) cause: &'a str,
    pub(crate) members: Vec<usize>,
}

/// The largest first, and those that succeeded last.
pub(crate) fn groups(rows: &[Row]) -> Vec<Group<'_>> {
    let mut members: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, row) in rows.iter().enumerate() {
        members.entry(&row.cause).or_default().push(index);
    }
    let mut groups: Vec<_> = members.into_iter().map(|(cause, members)| Group { cause, members }).collect();
    groups.sort_by_key(|group| {
        (rows[group.members[0]].succeeded, std::cmp::Reverse(group.members.len()), group.cause)
    });
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_that_differ_only_in_names_and_numbers_have_one_shape() {
        assert_eq!(shape("NameError", "name 'totl' is not defined"), "NameError: name '…' is not defined");
        assert_eq!(shape("KeyError", "3"), "KeyError: N");
        assert_eq!(shape("StopIteration", ""), "StopIteration");
        assert_eq!(
            shape("TypeError", "area() missing 1 required positional argument: 'w'"),
            "TypeError: …() missing N required positional argument: '…'"
        );
        assert_eq!(
            shape("TypeError", "'int' object is not iterable"),
            "TypeError: 'int' object is not iterable"
        );
    }
}
