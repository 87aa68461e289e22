//! How one test went.

use serde::{Deserialize, Serialize};

use crate::run::{EventId, Run};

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
}
