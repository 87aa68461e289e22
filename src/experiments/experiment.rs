//! What came of trying one edit.

use serde::{Deserialize, Serialize};

use super::proposal::Proposal;
use crate::run::EventId;
use crate::syntax::TermId;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// It did not compile, ran out of steps, or met a guard.
    Inconclusive,
    /// It failed sooner or differently, or broke a test.
    Worse,
    Unchanged,
    /// The error went away only because the failing code no longer ran.
    Silenced,
    /// The failure is still there, but the output is nearer or more of the line ran.
    Nearer,
    /// It left the failing line behind and failed later, or more tests passed and none broke.
    Further,
    /// It finished having done the work that failed, or every test passed.
    Cured,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) effect: Effect,
    /// From 0 to 1: how much of the way to the expected results it went.
    pub(crate) progress: f64,
    /// From 0 to 1: how much it kept of what the program did before it failed.
    pub(crate) kept: f64,
    /// Whether it copied from as many tests as failed, so that passing them shows little.
    pub(crate) is_bound_to_pass: bool,
    /// Equal for two edits after which the program did the same.
    pub(super) behaviour: u64,
    /// What happened, in words: "it ran to the end and printed 45".
    pub(crate) account: String,
    /// What it cost, in lines.
    pub(super) cost: u64,
    /// The place in the panel of the test that it broke.
    pub(super) broke: Option<usize>,
}

impl Outcome {
    pub(super) fn new(effect: Effect, account: impl Into<String>) -> Self {
        let progress = f64::from(effect == Effect::Cured);
        Self {
            effect,
            progress,
            kept: 1.0,
            is_bound_to_pass: false,
            behaviour: 0,
            account: account.into(),
            cost: 0,
            broke: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub(crate) proposal: Proposal,
    pub(crate) outcome: Outcome,
    /// From 0 to 1: that it is, or is part of, the right fix, given all that was tried.
    pub(crate) belief: f64,
    /// Whether it helped clearly enough, and is likely enough to be right, to count as evidence.
    pub(crate) is_believed: bool,
    /// Whether the runs single it out, so that a student may be shown it.
    pub(crate) is_sure: bool,
    /// The terms that a tree diff says it changes. Only the likeliest are compared.
    pub(crate) touched: Vec<TermId>,
    /// The first decision of the failing run that it sends the other way. Only the best edit has one.
    #[serde(skip)]
    pub(crate) turning_point: Option<EventId>,
}

impl Experiment {
    pub(crate) fn cures(&self) -> bool {
        self.outcome.effect == Effect::Cured
    }

    /// Whether it cured, and the run also reached its end.
    pub(crate) fn is_fix(&self) -> bool {
        self.cures() && self.outcome.progress >= 1.0
    }

    /// How much it speaks for its edit, before its rivals are known.
    pub(crate) fn weight(&self) -> f64 {
        let Outcome { effect, progress, kept, .. } = self.outcome;
        let merit = match effect {
            Effect::Cured => 1.0,
            Effect::Further => 0.02 + 0.13 * progress,
            Effect::Nearer => 0.005 + 0.05 * progress,
            _ => 0.0,
        };
        let proof = if self.outcome.is_bound_to_pass { 0.05 } else { 1.0 };
        self.proposal.chance * proof * merit * (0.05 + 0.95 * kept * kept)
    }
}
