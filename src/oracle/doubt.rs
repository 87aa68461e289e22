//! What cross-validation could not measure, so that a rule lowers the odds instead.

use super::clues::Clues;
use super::linear::{logit, sigmoid};

/// No corpus of this size supports more certainty than this, either way.
const MOST_CERTAIN: f64 = 0.99;
const MOST_UNMEASURED: f64 = 0.85;

/// A kind of term is familiar if at least this many of the programs fitted on had it.
const FAMILIAR: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Doubt {
    Stopped,
    Cut,
    Large,
    Unfamiliar,
}

impl Doubt {
    /// What the odds of being right are multiplied by.
    fn factor(self) -> f64 {
        match self {
            Self::Stopped | Self::Large | Self::Unfamiliar => 0.5,
            Self::Cut => 0.75,
        }
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Stopped => "The run was stopped, so there is no crash to trace back from.",
            Self::Cut => "The run was long, so only part of it was kept.",
            Self::Large => "This program is longer than those rootward learned from.",
            Self::Unfamiliar => "This program uses parts of Python that rootward has seldom seen.",
        }
    }
}

/// The programs that an oracle was fitted on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Familiar {
    /// A bit for each kind of term.
    pub(crate) kinds: u128,
    pub(crate) most_terms: usize,
}

impl Familiar {
    pub(super) fn with(programs: &[&Clues]) -> Self {
        let is_common =
            |bit: &u128| programs.iter().filter(|clues| clues.kinds & bit != 0).count() >= FAMILIAR;
        Self {
            kinds: (0..128).map(|place| 1 << place).filter(is_common).sum(),
            most_terms: programs.iter().map(|clues| clues.terms).max().unwrap_or(0),
        }
    }

    pub(super) fn doubts(&self, clues: &Clues) -> Vec<Doubt> {
        let doubts = [
            (Doubt::Stopped, clues.was_stopped),
            (Doubt::Cut, clues.was_cut),
            (Doubt::Large, clues.terms > self.most_terms),
            (Doubt::Unfamiliar, clues.kinds & !self.kinds != 0),
        ];
        doubts.into_iter().filter_map(|(doubt, holds)| holds.then_some(doubt)).collect()
    }

    /// The probability that a verdict gives, from the one that was measured.
    pub(super) fn lowered(&self, measured: f64, clues: &Clues) -> f64 {
        let most = if clues.is_measured() { MOST_CERTAIN } else { MOST_UNMEASURED };
        let factor: f64 = self.doubts(clues).into_iter().map(Doubt::factor).product();
        sigmoid(logit(measured.min(most)) + factor.ln()).max(1.0 - MOST_CERTAIN)
    }
}
