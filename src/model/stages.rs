//! A model at work: ranking the suspects, and judging that ranking.

use crate::blame::{Candidates, Evidence, Ranked, Ranker, endless};
use crate::experiments::Preference;
use crate::oracle::{self, Clues, Logistic, Oracle, Verdict, logit};
use crate::syntax::TermId;

/// A ranker, with what its out-of-fold rankings taught.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) ranker: Ranker,
    /// From the logit of a suspect's share of the blame to the chance that the fix changes it.
    pub(crate) calibration: Logistic,
    pub(crate) oracle: Oracle,
}

/// The chance that the fix changes a suspect with this share of the blame.
pub(crate) fn chance(calibration: &Logistic, share: f64) -> f64 {
    calibration.probability(&[logit(share)])
}

impl Stage {
    pub(crate) fn ranking(&self, candidates: &Candidates, shares: &[f64]) -> Vec<Ranked> {
        candidates.ranking(shares, |share| chance(&self.calibration, share))
    }
}

/// The two stages for one kind of failure. The second refines the first with experiments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stages {
    pub(crate) first: Stage,
    pub(crate) second: Stage,
    /// The order in which the search between them tries edits. An older model has none.
    pub(crate) preference: Preference,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub(crate) crashes: Stages,
    pub(crate) tests: Stages,
}

/// What the first stage makes of a failure, which no experiment changes.
pub(crate) struct FirstLook {
    candidates: Candidates,
    shares: Vec<f64>,
}

impl FirstLook {
    /// Each term's share of the blame.
    pub(crate) fn shares(&self, evidence: &Evidence) -> Vec<(TermId, f64)> {
        let ruled = if endless::applies(evidence) { endless::rank(evidence) } else { Vec::new() };
        let with_rules = |(term, &share): (TermId, &f64)| {
            (term, ruled.iter().find(|it| it.term == term).map_or(share, |it| it.probability.max(share)))
        };
        self.candidates.terms().into_iter().zip(&self.shares).map(with_rules).collect()
    }
}

impl Model {
    fn stages(&self, evidence: &Evidence) -> &Stages {
        if evidence.tests.is_some() { &self.tests } else { &self.crashes }
    }

    pub(crate) fn preference(&self, evidence: &Evidence) -> &Preference {
        &self.stages(evidence).preference
    }

    pub(crate) fn first_look(&self, evidence: &Evidence) -> FirstLook {
        let candidates = Candidates::of(evidence);
        FirstLook { shares: self.stages(evidence).first.ranker.shares(&candidates.table, None), candidates }
    }

    /// Up to ten suspects, best first.
    pub(crate) fn rank(&self, evidence: &Evidence, look: &FirstLook) -> Vec<Ranked> {
        if endless::applies(evidence) {
            return endless::rank(evidence);
        }
        let (Stages { first, second, .. }, FirstLook { candidates, shares }) = (self.stages(evidence), look);
        match candidates.with_experiments(evidence, shares) {
            Some(refined) => second.ranking(&refined, &second.ranker.shares(&refined.table, Some(shares))),
            None => first.ranking(candidates, shares),
        }
    }

    pub(crate) fn judge(&self, evidence: &Evidence, ranking: &[Ranked]) -> Verdict {
        let Stages { first, second, .. } = self.stages(evidence);
        let stage = if evidence.has_experiments() { second } else { first };
        oracle::judge(&stage.oracle, &Clues::of(evidence), ranking)
    }
}
