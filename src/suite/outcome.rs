//! How one test went.

use serde::{Deserialize, Serialize};

use crate::run::{Ending, EventId, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TestOutcome {
    Passed,
    Wrong,
    Crashed,
    Stopped,
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TestResult {
    pub(crate) name: String,
    pub(crate) outcome: TestOutcome,
    /// The input or the call.
    pub(crate) given: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// Kept for failing tests, as far as memory allows. The script's terms have the same ids in every run.
    pub(crate) run: Option<Run>,
    /// The crash, the failed assertion or the first wrong piece of output.
    pub(crate) start: Option<EventId>,
}

impl TestOutcome {
    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::Crashed | Self::Stopped)
    }
}

impl TestResult {
    /// What was expected, then what came, if the test ended with a wrong answer.
    pub(crate) fn mismatch(&self) -> Option<(&str, &str)> {
        (self.outcome == TestOutcome::Wrong).then_some((&self.expected, &self.actual))
    }

    /// Whether the first test that failed typed more than the program read.
    pub(crate) fn left_input_unread(tests: &[Self]) -> bool {
        tests.iter().find(|test| test.outcome.is_failure()).is_some_and(|test| test.unread_lines() > 0)
    }

    /// How many lines of its input a script that reads only by `input()` ended without reading.
    pub(crate) fn unread_lines(&self) -> u64 {
        let Some(run) = self.run.as_ref().filter(|run| run.ending == Ending::Finished) else { return 0 };
        let program = &run.program;
        let asks = program.ids().filter(|&id| program.callee_name(id) == Some("input"));
        let read: u64 = asks.map(|id| run.recording.profile(id).count).sum();
        let reads_otherwise = program.files.iter().any(|file| file.is_test || file.text.contains("stdin"));
        let given = self.given.trim_end().lines().count() as u64;
        if read == 0 || reads_otherwise { 0 } else { given.saturating_sub(read) }
    }
}
