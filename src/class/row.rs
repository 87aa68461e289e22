//! What is kept of one submission's diagnosis.

use serde::{Deserialize, Serialize};

use crate::diagnosis::{Diagnosis, Outcome};
use crate::oracle::Level;
use crate::os;
use crate::suite::TestOutcome;
use crate::syntax::notebook::as_shown;
use crate::syntax::{LineNumber, Span};
use crate::text::cells::{clean, truncate};

const WIDEST_CELL: usize = 200;
pub(super) const INTERRUPTED: &str = "not run: stopped by Ctrl-C";

/// The columns of the CSV, and the fields of a submission in JSON and in a saved class. Add only at the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Row {
    pub(super) submission: String,
    pub(super) outcome: String,
    pub(crate) succeeded: bool,
    pub(super) cause: String,
    /// The catalogue's name for the cause.
    pub(super) mistake: Option<String>,
    pub(super) summary: String,
    /// The first suspect's place, or else the failure's.
    pub(super) file: Option<String>,
    pub(super) line: Option<u32>,
    pub(super) suspect: Option<String>,
    pub(super) verdict: Option<String>,
    pub(super) exception: Option<String>,
    pub(super) tests_passed: Option<usize>,
    pub(super) tests_run: Option<usize>,
    pub(crate) student: String,
    pub(super) late: bool,
    /// The whole of that line.
    pub(super) code: Option<String>,
    /// Which attempt it is, and what was left out.
    pub(super) note: Option<String>,
    /// Whether it is in its group only because it gave the same answers as another member.
    pub(super) by_answers: bool,
    /// In a notebook, the cell within which `line` counts.
    pub(super) cell: Option<u32>,
}

impl Row {
    pub(super) fn not_run() -> Self {
        Self { outcome: "not-run".into(), summary: "Not run".into(), ..Self::default() }
    }

    /// Without its student and its cause.
    pub(super) fn of(diagnosis: &Diagnosis) -> Self {
        let (program, suspect) = (&diagnosis.run.program, diagnosis.suspects.first());
        let span = suspect.map(|suspect| program[suspect.term].span).or(diagnosis.failure_span());
        let span = span.filter(|_| !diagnosis.succeeded());
        let tests = |counts: fn(TestOutcome) -> bool| {
            (!diagnosis.tests.is_empty())
                .then(|| diagnosis.tests.iter().filter(|test| counts(test.outcome)).count())
        };
        let exception = diagnosis.run.exception.as_ref().filter(|_| !diagnosis.succeeded());
        let outcome = match diagnosis.outcome {
            Outcome::Finished => "finished",
            Outcome::Crashed => "crashed",
            Outcome::Stopped => "stopped",
            Outcome::SyntaxError => "syntax-error",
            Outcome::TestsFailed => "tests-failed",
        };
        let verdict = diagnosis.verdict.as_ref().map(|verdict| match verdict.level {
            Level::Trust => "trust",
            Level::Unsure => "unsure",
            Level::Distrust => "distrust",
        });
        Self {
            outcome: outcome.into(),
            succeeded: diagnosis.succeeded(),
            summary: cell(&diagnosis.headline()),
            file: span.map(|span| cell(&program.file(span.file).name)),
            line: span.map(|span| program.line(span).line),
            cell: span.and_then(|span| program.line(span).cell),
            suspect: suspect.and_then(|suspect| program.text(suspect.term).lines().next()).map(cell),
            verdict: verdict.map(String::from),
            exception: exception.map(|error| cell(&format!("{}: {}", error.type_name, error.message))),
            tests_passed: tests(|outcome| outcome == TestOutcome::Passed),
            tests_run: tests(|outcome| outcome != TestOutcome::Skipped),
            code: span.map(|span| line_at(diagnosis, span)),
            ..Self::default()
        }
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.cause == INTERRUPTED
    }

    /// What sets it apart within its group.
    pub(crate) fn detail(&self) -> String {
        let place = self.line.zip(self.code.as_ref()).map(|(line, code)| {
            let said = format!("line {}", LineNumber { cell: self.cell, line });
            if self.summary.ends_with(&said) { format!(": {code}") } else { format!("; {said}: {code}") }
        });
        let asides =
            [self.by_answers.then_some("same answers"), self.late.then_some("late"), self.note.as_deref()];
        let asides: String = asides.into_iter().flatten().map(|aside| format!(" ({aside})")).collect();
        format!("{}{}{asides}", self.summary, place.unwrap_or_default())
    }
}

pub(super) fn line_at(diagnosis: &Diagnosis, span: Span) -> String {
    let text = as_shown(&diagnosis.run.program.file(span.file).text);
    cell(text.lines().nth(span.line.saturating_sub(1) as usize).unwrap_or_default().trim())
}

pub(super) fn cell(text: &str) -> String {
    truncate(&clean(&os::without_home(text).chars().take(2 * WIDEST_CELL).collect::<String>()), WIDEST_CELL)
}
