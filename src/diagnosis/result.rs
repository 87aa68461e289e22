//! What a diagnosis holds, and its headline.

use std::ops::Range;

use serde::Serialize;

use crate::oracle::Verdict;
use crate::run::{Ending, EventId, Run};
use crate::spectrum::Spectrum;
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::{Edit, Lines, Program, Remark, Span, TermId, place};
use crate::text::words::count;

/// The height of the ladder: where to look, the value, why, and an edit.
pub(crate) const RUNGS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Finished,
    Crashed,
    Stopped,
    SyntaxError,
    TestsFailed,
}

/// The question that a diagnosis answers, where the run's own ending is not it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    /// Whether the output is the one expected. The only test is the student's own run.
    Output,
    /// Whether a reference solution does the same, for typed input or for calls.
    OtherInputs,
    OtherCalls,
    WhyNot(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suspect {
    pub(crate) term: TermId,
    pub(crate) probability: f64,
    /// Its execution that is nearest to the failure.
    pub(crate) event: Option<EventId>,
    /// The rungs of the ladder, from the first, as far as the cap allows.
    pub(crate) hints: Vec<String>,
    /// The catalogue entry that recognised it.
    pub(crate) mistake: Option<String>,
    /// The bytes of the one piece of an f-string that is in doubt.
    pub(crate) piece: Option<Range<usize>>,
}

impl Suspect {
    pub(crate) fn span(&self, program: &Program) -> Span {
        let whole = program[self.term].span;
        let of_piece = |bytes| Lines::new(&program.file(whole.file).text).span(whole.file, bytes);
        self.piece.as_ref().map_or(whole, of_piece)
    }

    pub(crate) fn text<'a>(&self, program: &'a Program) -> &'a str {
        let piece = self.piece.clone().and_then(|bytes| program.file_of(self.term).text.get(bytes));
        piece.unwrap_or(program.text(self.term))
    }

    /// What a view marks, which of a compound statement is its first line.
    pub(crate) fn highlight(&self, program: &Program) -> Span {
        if self.piece.is_some() { self.span(program) } else { program.header(self.term) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnosis {
    pub(crate) outcome: Outcome,
    /// The run, or the first failing test's.
    pub(crate) run: Run,
    /// Where the trail begins.
    pub(crate) start: Option<EventId>,
    pub(crate) slice: Vec<TermId>,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) verdict: Option<Verdict>,
    /// A ladder of hints for a failure that blames no term, such as a syntax error.
    pub(crate) explanation: Vec<String>,
    /// Edits that were tried, and cured the failure. They are kept back like the last rung.
    pub(crate) fix: Option<Vec<Edit>>,
    /// Every independent one, in order.
    pub(crate) syntax_errors: Vec<Remark>,
    /// Likely mistakes that are no part of the failure.
    pub(crate) advice: Vec<Remark>,
    pub(crate) tests: Vec<TestResult>,
    pub(crate) spectrum: Option<Spectrum>,
    /// The highest rung that may be shown.
    pub(crate) hint_cap: u8,
    /// What the reader should know: events dropped, experiments skipped.
    pub(crate) notes: Vec<String>,
    /// The line of output, from 1, that is explained instead of a failure.
    pub(crate) why_output: Option<u64>,
    pub(crate) asked: Option<Asked>,
}

impl Diagnosis {
    /// Whether the program, and its tests, did all that was asked.
    pub(crate) fn succeeded(&self) -> bool {
        self.outcome == Outcome::Finished && (!self.tests.is_empty() || self.run.exit_code == Some(0))
    }

    /// Whether it explains a line, of the output or of the script, instead of any failure.
    pub(crate) fn is_about_a_line(&self) -> bool {
        self.why_output.is_some() || matches!(self.asked, Some(Asked::WhyNot(_)))
    }

    /// Whether a hint shows the fix. If not, other edits did about as well.
    pub(crate) fn is_fix_sure(&self) -> bool {
        let ladders = self.suspects.iter().map(|suspect| &suspect.hints).chain([&self.explanation]);
        self.fix.is_some() && ladders.into_iter().any(|hints| hints.len() >= RUNGS.into())
    }

    pub(crate) fn script_name(&self) -> &str {
        self.run.program.files.first().map_or("the program", |file| &file.name)
    }

    pub(crate) fn failing_tests(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|test| test.outcome.is_failure())
    }

    /// What the first failing test expected, then what came, if it compared them.
    pub(crate) fn mismatch(&self) -> Option<(&str, &str)> {
        self.failing_tests().next()?.mismatch()
    }

    /// Where the failure showed itself.
    pub(crate) fn failure_span(&self) -> Option<Span> {
        let of_start = || self.start.map(|start| self.run.program[self.run.recording[start].term].span);
        let exception = self.run.exception.as_ref().filter(|_| !self.is_about_a_line());
        exception.and_then(|exception| exception.span).or_else(of_start)
    }

    /// What happened, in a few words: "TypeError on line 5".
    pub(crate) fn headline(&self) -> String {
        let on_line = self.failure_span().map(|span| format!(" on {}", place(&self.run.program, span)));
        let on_line = on_line.unwrap_or_default();
        let ran = self.tests.iter().filter(|test| test.outcome != TestOutcome::Skipped).count() as u64;
        if let Some(line) = self.why_output {
            return format!("Line {line} of the output");
        } else if let Some(answer) = self.answer_in_short() {
            return answer;
        }
        match (self.outcome, &self.run.exception, self.run.ending) {
            (Outcome::TestsFailed, ..) => {
                format!("{} of {} failed", self.failing_tests().count(), count(ran, "test"))
            }
            (Outcome::Finished, ..) if ran > 0 => format!("{ran} of {} passed", count(ran, "test")),
            (Outcome::Finished, ..) => match self.run.exit_code {
                Some(code) if code != 0 => format!("Exited with status {code}"),
                _ => "Finished with no errors".into(),
            },
            (Outcome::Stopped, ..) => format!("Stopped{on_line}"),
            (_, _, Ending::Killed(signal)) => format!("Killed by {}", crate::os::signal_name(signal)),
            (_, Some(exception), _) => format!("{}{on_line}", exception.type_name),
            (_, None, _) => format!("Failed{on_line}"),
        }
    }
}
