//! What goes into a ranking, and what comes out.

use crate::experiments::Experiment;
use crate::mistakes::{Finding, Scene};
use crate::spectrum::Spectrum;
use crate::suite::TestResult;
use crate::syntax::TermId;

/// All that is known about a failure.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) findings: &'a [Finding],
    /// Unset when none were run.
    pub(crate) experiments: Option<&'a [Experiment]>,
    pub(crate) tests: Option<(&'a [TestResult], &'a Spectrum)>,
}

impl Evidence<'_> {
    pub(crate) fn has_experiments(&self) -> bool {
        self.experiments.is_some_and(|experiments| !experiments.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Ranked {
    pub(crate) term: TermId,
    pub(crate) probability: f64,
}
