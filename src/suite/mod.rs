//! Finding and running a course's tests.

mod doctest;
mod find;
mod matching;
mod pairs;
mod plan;
mod running;
mod start;
mod state;

pub(crate) use find::natural_order;
pub(crate) use matching::Observed;
#[allow(unused_imports)]
pub(crate) use plan::{Test, Tried};

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::run::{EventId, Run};
use crate::sandbox::Scratch;
use crate::spectrum::Spectrum;

const MOST_TESTS: usize = 1000;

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

/// A test as a corpus gives it: a call with the `repr` of its result, or input with its output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CorpusTest {
    pub(crate) call: Option<String>,
    pub(crate) stdin: Option<String>,
    pub(crate) expected: String,
}

/// A course's tests, which any number of scripts can be put to.
pub(crate) struct Suite {
    format: Format,
    /// What `--tests` named, unless the tests came from a corpus.
    path: Option<PathBuf>,
}

enum Format {
    Pairs(Vec<pairs::Pair>),
    /// The examples of each docstring, or of a whole text file.
    Doctests(Vec<Vec<doctest::Example>>),
    /// Files of unittest cases or pytest functions.
    Functions(Vec<find::TestFile>),
}

/// How one script fared.
pub(crate) struct Results {
    pub(crate) tests: Vec<TestResult>,
    pub(crate) spectrum: Spectrum,
    /// The first failing test's run is in `tests`. If none failed, this is the first test's.
    pub(crate) passing_run: Option<Run>,
    /// How to repeat each of `tests`, and in what surroundings.
    pub(crate) plan: Vec<Test>,
    pub(crate) scratch: Scratch,
}

impl Results {
    /// It always has its run.
    pub(crate) fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.outcome.is_failure())
    }
}
