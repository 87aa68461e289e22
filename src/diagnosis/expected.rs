//! What a student can ask of a run, and the words for an output that is not the one expected.

use std::path::PathBuf;

use super::{Asked, Diagnosis, Outcome};
use crate::suite::{Change, Compare, Expectation, TestResult};
use crate::syntax::LineNumber;
use crate::text::cells::{clean, truncate, width};

/// How many characters of a line are shown before its first wrong one, and in all.
const LEAD: usize = 30;
const SHOWN: usize = 60;
const GIVEN_WIDTH: usize = 30;

#[derive(Clone, Debug)]
pub(crate) enum Question {
    /// Why this line of the output, from 1, was printed.
    WhyOutput(u64),
    /// Why this line of the script never ran.
    WhyNot(u32),
    Expect(Expectation),
    /// On what input the script differs from this correct one.
    Reference(PathBuf),
}

impl Question {
    /// Whether it still means the same after an edit.
    pub(crate) fn outlasts_edit(&self, has_same_input: bool) -> bool {
        match self {
            Self::Expect(Expectation::Whole(_)) | Self::Reference(_) => true,
            Self::Expect(Expectation::Line { change: Change::To(_), .. }) => has_same_input,
            _ => false,
        }
    }
}

impl Diagnosis {
    /// Says what the tests stand for, and where the first wrong output parts from the right one.
    pub(crate) fn compared(self, asked: Asked, rules: Compare, expectation: Option<&Expectation>) -> Self {
        if self.outcome == Outcome::SyntaxError {
            return Self { tests: Vec::new(), spectrum: None, ..self };
        }
        let told = self.mismatch().and_then(|(expected, actual)| {
            let (opening, sides) = match (expectation, rules.first_wrong_line(expected, actual)) {
                (Some(Expectation::Line { number, change: Change::Surplus, .. }), _) => {
                    (format!("Line {number} of the output should not be there."), [None, Some(actual)])
                }
                (Some(Expectation::Line { number, change: Change::Missing(_), .. }), _) => {
                    (format!("A line is missing at line {number} of the output."), [Some(expected), None])
                }
                (Some(Expectation::Line { number, .. }), found) => {
                    (format!("Line {number} of the output is not what it should be."), found?.1)
                }
                (_, found) => (
                    format!("The first difference is at line {} of the expected output.", found?.0),
                    found?.1,
                ),
            };
            let [wanted, got] = visible(sides);
            Some(format!("{opening}\nExpected: {wanted}\nGot:      {got}"))
        });
        Self { asked: Some(asked), ..self }.explained(Vec::from_iter(told))
    }

    /// The run on which the program and the reference differ, and whether it is a `stdin` or a `call`.
    pub(crate) fn counterexample(&self) -> Option<(&'static str, &TestResult)> {
        let kind = match self.asked? {
            Asked::OtherInputs => "stdin",
            Asked::OtherCalls => "call",
            Asked::Output | Asked::WhyNot(_) => return None,
        };
        Some((kind, self.failing_tests().next()?))
    }

    pub(super) fn answer_in_short(&self) -> Option<String> {
        Some(match (self.asked?, self.counterexample()) {
            (Asked::WhyNot(line), _) => match LineNumber::of(&self.run.program.files.first()?.text, line) {
                line if line.cell.is_some() => format!("Line {line}"),
                line => format!("Line {line} of the program"),
            },
            (Asked::Output, _) if self.outcome == Outcome::Finished => "The output is as expected".into(),
            (Asked::Output, _) => "The output is not as expected".into(),
            (_, None) => "No difference from the reference was found".into(),
            (_, Some((_, test))) if test.given.trim().is_empty() => "Differs from the reference".into(),
            (_, Some((_, test))) => {
                let given = clean(&test.given.lines().collect::<Vec<_>>().join(", "));
                format!("Differs from the reference, given {}", truncate(&given, GIVEN_WIDTH))
            }
        })
    }
}

/// Two lines in quotes, from a little before they part. Spaces are dots if that is where they do.
fn visible(sides: [Option<&str>; 2]) -> [String; 2] {
    let [left, right] = sides.map(Option::unwrap_or_default);
    let shared = left.chars().zip(right.chars()).take_while(|(one, other)| one == other).count();
    let shows_spaces = sides.iter().all(Option::is_some)
        && [left, right].iter().any(|line| line.chars().nth(shared).is_some_and(char::is_whitespace));
    let spelt = |letter: char| match letter {
        ' ' => if shows_spaces { "·" } else { " " }.into(),
        '\t' => "\\t".into(),
        _ if letter.is_control() => clean(&letter.to_string()),
        _ if letter.is_whitespace() || width(&letter.to_string()) == 0 => format!("\\u{:04x}", letter as u32),
        _ => letter.to_string(),
    };
    let skipped = shared.saturating_sub(LEAD);
    let quoted = |line: &str| {
        let shown: String = line.chars().skip(skipped).take(SHOWN + 1).map(spelt).collect();
        format!("\"{}{}\"", if skipped > 0 { "…" } else { "" }, truncate(&shown, SHOWN))
    };
    sides.map(|side| side.map_or("no line".into(), quoted))
}

#[cfg(test)]
mod tests {
    use super::visible;

    #[test]
    fn what_cannot_be_seen_is_spelt() {
        assert_eq!(visible([Some("a b"), Some("a  b")]), ["\"a·b\"", "\"a··b\""]);
        assert_eq!(visible([Some("a\tb"), Some("a\u{a0}\u{200b}b")]), ["\"a\\tb\"", "\"a\\u00a0\\u200bb\""]);
        assert_eq!(visible([Some("a 1"), None]), ["\"a 1\"", "no line"]);
    }
}
