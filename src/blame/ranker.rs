//! Trees that share out the blame.

use super::features::Table;
use super::trees::Trees;

/// How a ranker's trees were grown, and so what their sum means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Learner {
    /// Each tree votes for the share of such terms that were changed.
    Forest,
    /// The trees add up to a correction of the term's log-probability.
    Boosted,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ranker {
    pub(crate) learner: Learner,
    pub(crate) trees: Trees,
}

impl Ranker {
    /// Shares one unit of blame among the rows. `before` is an earlier stage's shares, if any.
    pub(crate) fn shares(&self, table: &Table, before: Option<&[f64]>) -> Vec<f64> {
        let mut shares = self.trees.sums(&table.rows().collect::<Vec<_>>());
        let greatest = shares.iter().copied().fold(f64::MIN, f64::max);
        for (row, share) in shares.iter_mut().enumerate() {
            *share = match self.learner {
                Learner::Forest => *share,
                Learner::Boosted => (*share - greatest).exp() * before.map_or(1.0, |before| before[row]),
            }
            .max(1e-30);
        }
        let total: f64 = shares.iter().sum();
        shares.into_iter().map(|share| share / total).collect()
    }
}
