//! The terms that may be blamed, as a ranker sees them. Training and diagnosis both rank these.

use super::choice::{self, Place};
use super::features::{self, Table};
use super::{Evidence, Ranked};
use crate::syntax::TermId;

/// A row of features and a place for each term.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Candidates {
    pub(crate) table: Table,
    pub(crate) places: Vec<Place>,
}

impl Candidates {
    /// As they are before any experiment.
    pub(crate) fn of(evidence: &Evidence) -> Self {
        let evidence = &Evidence { experiments: None, ..*evidence };
        let sheet = features::describe(evidence);
        Self { table: sheet.table(), places: choice::places(evidence, &sheet.terms()) }
    }

    pub(crate) fn terms(&self) -> Vec<TermId> {
        self.places.iter().map(|place| place.terms.start).collect()
    }

    /// With what the experiments showed, if any ran. `before` is each row's share without them.
    pub(crate) fn with_experiments(&self, evidence: &Evidence, before: &[f64]) -> Option<Self> {
        evidence.has_experiments().then(|| {
            let terms = self.terms();
            let added = features::describe_experiments(evidence, &terms, before).table();
            Self { table: self.table.beside(&added), places: choice::places(evidence, &terms) }
        })
    }

    /// Up to ten suspects, best first. `chance` turns a share of the blame into a probability.
    pub(crate) fn ranking(&self, shares: &[f64], chance: impl Fn(f64) -> f64) -> Vec<Ranked> {
        let ranked = |(row, share): (usize, f64)| Ranked {
            term: self.places[row].terms.start,
            probability: chance(share),
        };
        choice::choose(&self.places, shares).into_iter().map(ranked).collect()
    }
}
