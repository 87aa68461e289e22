//! How a ranker is fitted: the learner, its settings, and the weight of each kind of example.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::boosting;
use super::cache::Cache;
use super::corpus::Origin;
use super::example::{Example, Task};
use super::forest::{self, Weighting};
use super::lesson::{Input, Lesson};
use crate::blame::features::{self, Column};
use crate::blame::{Learner, Ranker};
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    Forest(forest::Settings),
    Boosted(boosting::Settings),
}

pub(super) const FOREST: forest::Settings =
    forest::Settings { trees: 100, least_leaf: 6, weighting: Weighting::Programs };

pub(super) const BOOSTED: boosting::Settings = boosting::Settings {
    rounds: 400,
    rate: 0.07,
    leaves: 24,
    column_share: 0.2,
    ridge: 10.0,
    least_support: 3.0,
    evenness: 0.2,
    line_share: 0.1,
};

/// The second stage only corrects the first, so it needs less.
const REFINING: boosting::Settings = boosting::Settings { rounds: 150, rate: 0.04, leaves: 10, ..BOOSTED };

#[derive(Clone, Copy)]
pub(super) struct Recipe<'a> {
    pub(super) task: Task,
    pub(super) method: Method,
    pub(super) uses: &'a (dyn Fn(&Column) -> bool + Sync),
    pub(super) learns_from: &'a (dyn Fn(&Example) -> bool + Sync),
    pub(super) seed: u64,
    /// Where its rankers are kept, if they are worth keeping.
    pub(super) cache: Option<&'a Cache>,
}

impl Recipe<'_> {
    /// Every feature and every example.
    pub(super) fn first_stage(task: Task, learner: Learner, seed: u64) -> Self {
        let method = match learner {
            Learner::Forest => Method::Forest(FOREST),
            Learner::Boosted => Method::Boosted(BOOSTED),
        };
        Self { task, method, uses: &|_| true, learns_from: &|_| true, seed, cache: None }
    }

    pub(super) fn second_stage(self) -> Self {
        match self.method {
            Method::Forest(_) => self,
            Method::Boosted(_) => Self { method: Method::Boosted(REFINING), ..self },
        }
    }

    /// Programs weigh the same whatever their size. Real mistakes of the task at hand count most.
    pub(super) fn weight(&self, example: &Example) -> f64 {
        let origin = match example.case.origin {
            Origin::Real => 1.0,
            Origin::Written | Origin::OneOutput => 0.7,
        };
        let relevance = if example.task == self.task { 1.0 } else { 0.3 };
        let difficulty = if example.is_undefined_name() { 0.5 } else { 1.0 };
        origin * relevance * difficulty
    }

    /// Also gives how much each column mattered.
    pub(super) fn fit(&self, lessons: &[Lesson]) -> Result<(Ranker, Vec<f64>)> {
        let width = lessons.first().map_or(0, |lesson| lesson.table.width);
        let inputs: Vec<_> = (features::columns().iter().take(width).zip(0..))
            .filter(|(column, _)| (self.uses)(column))
            .map(|(column, place)| Input { column: place, is_category: column.is_category })
            .collect();
        let grow = || match &self.method {
            Method::Forest(settings) => forest::fit(lessons, &inputs, settings, self.seed),
            Method::Boosted(settings) => boosting::fit(lessons, &inputs, settings, self.seed),
        };
        let key = || FxBuildHasher.hash_one((lessons, &inputs, format!("{:?}", self.method), self.seed));
        let grown = self.cache.map_or_else(|| Ok(grow()), |cache| cache.remember(key(), || Ok(grow())))?;
        let learner =
            if matches!(self.method, Method::Forest(_)) { Learner::Forest } else { Learner::Boosted };
        Ok((Ranker { learner, trees: grown.trees }, grown.gains))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blame::features::Table;

    /// The changed row is the one of kind 3 whose second amount is high.
    #[test]
    fn both_learners_find_a_rule_over_a_category_and_an_amount() {
        let columns = features::columns();
        let amount = columns.iter().position(|column| !column.is_category).unwrap();
        let row = |kind, size| [vec![kind; amount], vec![size]].concat();
        let rows = [row(3, 1), row(2, 9), row(3, 9), row(4, 9)];
        let table = Table { width: amount + 1, cells: rows.concat() };
        let changed = &[false, false, true, false];
        let lesson = Lesson { table: &table, changed, on_changed_line: changed, before: None, weight: 1.0 };
        for learner in [Learner::Forest, Learner::Boosted] {
            let (ranker, gains) = Recipe::first_stage(Task::Crashes, learner, 0).fit(&[lesson; 60]).unwrap();
            let shares = ranker.shares(&table, None);
            assert!(shares[2] > 0.5 && gains[amount] > 0.0, "{learner:?}: {shares:?}");
            assert!(ranker.trees.are_sound());
        }
    }
}
