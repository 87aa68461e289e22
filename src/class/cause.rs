//! Why one submission failed, as far as it can be compared with another's.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};

use super::change::{self, BOUNDARY, Change, ENDS_TOO_SOON, Field, NOT_RETURNED, RUNS_TOO_FAR, WORDING};
use super::row::cell;
use crate::diagnosis::{Diagnosis, Outcome};
use crate::mistakes::catalogue;
use crate::oracle::Level;
use crate::run::Ending;
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::{apply_edits, as_diff};
use crate::text::cells::truncate;

const WIDEST_ANSWER: usize = 22;
const LONGEST_FIX: usize = 4;

/// Entries of the catalogue that a TA would teach as one.
const KIN: &[(&str, &[&str])] = &[
    (ENDS_TOO_SOON, &["range-stops-short"]),
    (RUNS_TOO_FAR, &["range-past-end", "limit-included"]),
    (BOUNDARY, &["boundary-case"]),
    (WORDING, &["different-wording"]),
    (NOT_RETURNED, &["missing-return", "result-not-returned", "bare-return"]),
    (
        "used text as a number without converting it",
        &[
            "input-not-converted",
            "field-not-converted",
            "items-not-converted",
            "numbers-ordered-as-text",
            "text-never-equals-number",
        ],
    ),
];

/// What a title rests on, the firmest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Catalogue,
    /// A fix whose words fit only one mistake.
    Fix,
    /// A fix whose words fit many, so that only those who behave alike share it.
    VagueFix,
    /// Wrong answers that nothing explains.
    Answers,
    /// How the run ended, or why there was none.
    #[default]
    Ending,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cause {
    pub(super) basis: Basis,
    /// Completes "41 students: …".
    pub(super) title: String,
    /// The catalogue's name and words.
    pub(super) mistake: Option<(&'static str, &'static str)>,
    pub(super) field: Option<Field>,
    /// How the failure showed.
    pub(super) symptom: String,
    /// Equal for programs that did the same in every test.
    pub(super) behaviour: u64,
    /// How many different wrong answers it gave that programs would seldom share by chance.
    pub(super) telling_answers: usize,
    pub(super) example: Option<Example>,
}

/// A line with the mistake. The names are in saved classes and in JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub(super) line: u32,
    pub(super) code: String,
    /// The lines of a diff.
    pub(super) fix: Vec<String>,
}

impl Example {
    pub(crate) fn lines(&self) -> Vec<String> {
        if self.fix.is_empty() { vec![format!("  {} | {}", self.line, self.code)] } else { self.fix.clone() }
    }
}

impl Cause {
    pub(super) fn of_ending(title: &str) -> Self {
        Self { title: cell(title), ..Self::default() }
    }

    pub(super) fn of(diagnosis: &Diagnosis) -> Self {
        let (basis, symptom) = symptom(diagnosis);
        if diagnosis.succeeded() {
            return Self::of_ending(&symptom);
        }
        let (symptom, change) = (cell(&symptom), change_of(diagnosis));
        let leaders = diagnosis.suspects.iter().take(3).rev();
        let mended = leaders.max_by_key(|suspect| suspect.hints.len()).filter(|_| diagnosis.fix.is_some());
        let suspect = mended.or(diagnosis.suspects.first());
        let is_doubted =
            mended.is_none() && diagnosis.verdict.as_ref().is_some_and(|it| it.level == Level::Distrust);
        let name = suspect.and_then(|suspect| suspect.mistake.as_deref()).filter(|_| !is_doubted);
        let mistake =
            catalogue().find(|entry| Some(entry.name) == name).map(|entry| (entry.name, entry.summary));
        let words = change.as_ref().and_then(|change| Some((&**change.words.as_ref()?, change.is_specific)));
        let (basis, title) = match (mistake, words) {
            (_, Some((words, true))) if diagnosis.outcome == Outcome::SyntaxError => {
                (Basis::Ending, format!("a syntax error: {words}"))
            }
            _ if diagnosis.outcome == Outcome::SyntaxError => (basis, symptom.clone()),
            (Some(("boundary-case", _)) | None, Some((words, _))) if KIN.iter().any(|kin| kin.0 == words) => {
                (Basis::Catalogue, words.into())
            }
            (Some((name, summary)), _) => (
                Basis::Catalogue,
                KIN.iter().find(|kin| kin.1.contains(&name)).map_or(summary, |kin| kin.0).into(),
            ),
            (None, Some((words, true))) => (Basis::Fix, words.into()),
            (None, Some((words, false))) => (Basis::VagueFix, words.into()),
            (None, None) => (if change.is_some() { Basis::VagueFix } else { basis }, symptom.clone()),
        };
        let span =
            suspect.map(|suspect| diagnosis.run.program[suspect.term].span).or(diagnosis.failure_span());
        let example = span.map(|span| Example {
            line: diagnosis.run.program.line(span).line,
            code: super::row::line_at(diagnosis, span),
            fix: fix_of(diagnosis),
        });
        let (field, title) = (change.map(|change| change.field), cell(&title));
        let (behaviour, telling_answers) =
            (behaviour(diagnosis, &symptom), telling_answers(&diagnosis.tests));
        Self { basis, title, mistake, field, symptom, behaviour, telling_answers, example }
    }
}

fn change_of(diagnosis: &Diagnosis) -> Option<Change> {
    let (program, edits) = (&diagnosis.run.program, diagnosis.fix.as_ref()?);
    let file = edits.first()?.file;
    Some(change::between(&program.file(file).text, &apply_edits(program, file, edits)?))
}

fn fix_of(diagnosis: &Diagnosis) -> Vec<String> {
    let sure = diagnosis.fix.as_ref().filter(|_| diagnosis.is_fix_sure());
    let diff = sure.map(|edits| as_diff(&diagnosis.run.program, edits)).unwrap_or_default();
    let rows: Vec<_> = diff.lines().filter_map(|row| row.split_once(" | ")).collect();
    let indent = rows.iter().map(|(_, code)| code.len() - code.trim_ascii_start().len()).min().unwrap_or(0);
    let shown = rows.iter().map(|(lead, code)| cell(&format!("{lead} | {}", &code[indent..])));
    shown.filter(|_| rows.len() <= LONGEST_FIX).collect()
}

fn behaviour(diagnosis: &Diagnosis, symptom: &str) -> u64 {
    // The tests that a reference gives are found for each student, and only the first is made small.
    let tests = diagnosis.failing_tests().take(if diagnosis.asked.is_some() { 1 } else { usize::MAX });
    let results = tests.map(|test| (&test.name, test.outcome as u8, test.mismatch()));
    rustc_hash::FxBuildHasher.hash_one((symptom, results.collect::<Vec<_>>()))
}

fn telling_answers(tests: &[TestResult]) -> usize {
    let is_telling = |answer: &&str| {
        // Where the right answers are a few words, so are the wrong ones.
        let is_a_choice =
            !answer.contains(char::is_numeric) && tests.iter().any(|test| test.expected.trim() == *answer);
        !is_a_choice && !matches!(*answer, "" | "0" | "None" | "True" | "False")
    };
    let answers = tests.iter().filter_map(TestResult::mismatch).map(|(_, actual)| actual.trim());
    answers.filter(is_telling).collect::<BTreeSet<_>>().len()
}

fn symptom(diagnosis: &Diagnosis) -> (Basis, String) {
    let (run, test) = (&diagnosis.run, diagnosis.failing_tests().next());
    let ending = match (run.ending, &run.exception, test) {
        _ if diagnosis.succeeded() && diagnosis.tests.is_empty() => "ran without an error".into(),
        _ if diagnosis.succeeded() => "passed every test".into(),
        (Ending::Stopped, ..) => "did not end in time".into(),
        (Ending::Killed(_), ..) => "was ended by the system".into(),
        (.., Some(test)) if test.outcome == TestOutcome::Wrong => {
            let given = truncate(&test.given.trim().replace('\n', ", "), WIDEST_ANSWER);
            let place = match test.name.rsplit([':', '.']).next().unwrap_or_default() {
                name if name.starts_with("test") => format!("in {name}"),
                // A doctest's name is only its place.
                _ if !given.is_empty() && (diagnosis.asked.is_some() || test.name.contains(':')) => {
                    format!("for `{given}`")
                }
                _ => format!("in test {}", test.name),
            };
            return (Basis::Answers, format!("gave {} {place}", difference(&test.expected, &test.actual)));
        }
        (_, Some(exception), _) => shape(&exception.type_name, &exception.message),
        _ => "exited with an error status".into(),
    };
    (Basis::Ending, ending)
}

/// The first lines that differ, from near the first word that does.
fn difference(expected: &str, actual: &str) -> String {
    let alike = expected.lines().zip(actual.lines()).take_while(|(one, other)| one == other).count();
    let [wanted, got] = [expected, actual].map(|text| text.lines().nth(alike).unwrap_or_default());
    let shared = wanted.bytes().zip(got.bytes()).take_while(|(one, other)| one == other).count();
    let mut marks = wanted.match_indices([' ', '/', ',', ';']).map(|(at, _)| at + 1);
    let start = marks.find(|&at| at <= shared && at + WIDEST_ANSWER / 2 >= shared);
    let start = start.filter(|_| shared > WIDEST_ANSWER / 2 && wanted.len().max(got.len()) > WIDEST_ANSWER);
    let quoted = |line: &str| match (line, start) {
        ("", _) => "nothing".into(),
        (_, Some(start)) => format!("`…{}`", truncate(&line[start..], WIDEST_ANSWER)),
        (_, None) => format!("`{}`", truncate(line, WIDEST_ANSWER)),
    };
    match (wanted, got) {
        ("", _) if expected.is_empty() || got.is_empty() => "a wrong answer".into(),
        ("", _) => format!("an extra {}", quoted(got)),
        _ => format!("{} instead of {}", quoted(got), quoted(wanted)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_answer_is_quoted_from_near_where_it_differs() {
        assert_eq!(difference("a\n6", "a\n5"), "`5` instead of `6`");
        let [wanted, got] = [7, 8].map(|days| format!("Your parcel will be there in {days} days"));
        assert_eq!(difference(&wanted, &got), "`…there in 8 days` instead of `…there in 7 days`");
    }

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
