//! Fitting rankers, ranking out of fold, and fitting the oracles to those rankings.

use rayon::prelude::*;

use super::corpus::Origin;
use super::example::{Example, Seen};
use super::folds::FOLDS;
use super::lesson::Lesson;
use super::progress;
use super::recipe::Recipe;
use crate::blame::{Ranker, choice};
use crate::error::Result;
use crate::model::{self, Stage};
use crate::oracle::{Level, Logistic, Oracle, Sample, Trial, logit};

/// An example as one stage sees it.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) example: &'a Example,
    pub(super) seen: &'a Seen,
    /// The first stage's out-of-fold shares, if this is the second.
    pub(super) before: Option<&'a [f64]>,
    pub(super) fold: usize,
}

/// An example with shares of blame from a ranker that never saw its fold.
#[derive(Clone)]
pub(super) struct Scored<'a> {
    pub(super) item: Item<'a>,
    pub(super) shares: Vec<f64>,
    /// The rows listed, with their shares.
    pub(super) listed: Vec<(usize, f64)>,
}

impl<'a> Scored<'a> {
    pub(super) fn new(item: Item<'a>, shares: Vec<f64>) -> Self {
        Self { item, listed: choice::choose(&item.seen.candidates.places, &shares), shares }
    }

    pub(super) fn is_right_within(&self, places: usize) -> bool {
        self.listed.iter().take(places).any(|&(row, _)| self.item.example.changed[row])
    }

    fn weight(&self) -> f64 {
        let example = self.item.example;
        let origin = if example.case.origin == Origin::Real { 1.0 } else { 0.5 };
        origin * if example.is_undefined_name() { 0.2 } else { 1.0 }
    }
}

/// Fits to the items outside one fold, or to them all.
pub(super) fn fit(recipe: &Recipe, items: &[Item], without: Option<usize>) -> Result<(Ranker, Vec<f64>)> {
    let kept = items.iter().filter(|item| Some(item.fold) != without && (recipe.learns_from)(item.example));
    let lessons: Vec<_> = kept
        .map(|item| Lesson {
            table: &item.seen.candidates.table,
            changed: &item.example.changed,
            on_changed_line: &item.example.on_changed_line,
            before: item.before,
            weight: recipe.weight(item.example),
        })
        .collect();
    recipe.fit(&lessons)
}

/// Scores the task's examples out of fold. With `keep`, it also fits a ranker to every fold.
pub(super) fn cross_validate<'a>(
    task: &str,
    recipe: &Recipe,
    items: &[Item<'a>],
    keep: bool,
) -> Result<(Vec<Scored<'a>>, Option<Ranker>)> {
    let rounds: Vec<_> = (0..FOLDS).map(Some).chain(keep.then_some(None)).collect();
    let mut rankers = progress::each(task, &rounds, |&without| Ok(fit(recipe, items, without)?.0))?;
    let judged: Vec<_> = items.iter().filter(|item| item.example.task == recipe.task).collect();
    let score = |&item: &Item<'a>| {
        Scored::new(item, rankers[item.fold].shares(&item.seen.candidates.table, item.before))
    };
    let scored = judged.into_par_iter().map(score).collect();
    Ok((scored, rankers.pop().filter(|_| keep)))
}

/// Turns a listed share into the chance that the fix changes the suspect.
pub(super) fn calibrate(scored: &[Scored]) -> Logistic {
    let samples: Vec<_> = (scored.iter())
        .flat_map(|one| {
            one.listed.iter().map(|&(row, share)| Sample {
                features: vec![logit(share)],
                is_right: one.item.example.changed[row],
                weight: one.weight(),
            })
        })
        .collect();
    Logistic::fit(&samples.iter().collect::<Vec<_>>(), 1)
}

pub(super) fn trials<'a>(scored: &[Scored<'a>], calibration: &Logistic) -> Vec<Trial<'a>> {
    let trial = |one: &Scored<'a>| Trial {
        clues: &one.item.seen.clues,
        ranking: one.item.seen.candidates.ranking(&one.shares, |share| model::chance(calibration, share)),
        is_right: one.is_right_within(3),
        is_first_line_right: one.is_line_right_within(1),
        weight: one.weight(),
        fold: one.item.fold,
    };
    scored.iter().map(trial).collect()
}

/// Also gives each ranking's verdict out of fold.
pub(super) fn stage(ranker: Ranker, scored: &[Scored], seed: u64) -> (Stage, Vec<(f64, Level)>) {
    let calibration = calibrate(scored);
    let (oracle, verdicts) = Oracle::fit(&trials(scored, &calibration), seed);
    (Stage { ranker, calibration, oracle }, verdicts)
}
