//! An oracle: the SVM's margin and our own clues, calibrated into one probability and a level.

use rayon::prelude::*;

use super::clues::Clues;
use super::doubt::Familiar;
use super::linear::{Linear, Logistic, Sample};
use super::{Level, paper, svm};
use crate::blame::Ranked;

const PAPER_FEATURES: usize = paper::TRACE_FEATURES + paper::SCORE_FEATURES;

/// smartcore's SVM takes time that grows with the square of its rows, so each fold gives it this many.
const MOST_SVM_ROWS: usize = 300;

/// How often a trusted ranking's first line must be right out of fold. New exercises do a little worse.
const TRUSTED_PRECISION: f64 = 0.93;
/// The least chance that is ever trusted, for the first three suspects and for the first line.
const LEAST_TRUSTED: f64 = 0.8;
const LEAST_UNSURE: f64 = 0.55;
/// A ranking that nothing bears out only resembles the corpus, and real scripts stray from that.
const MOST_UNSUPPORTED: f64 = 0.78;

/// An out-of-fold ranking, and whether its first three held the cause.
pub(crate) struct Trial<'a> {
    pub(crate) clues: &'a Clues,
    pub(crate) ranking: Vec<Ranked>,
    pub(crate) is_right: bool,
    pub(crate) is_first_line_right: bool,
    pub(crate) weight: f64,
    pub(crate) fold: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Oracle {
    pub(crate) margin: Linear,
    pub(crate) calibration: Logistic,
    pub(crate) least_trusted: f64,
    /// The chance that the first suspect's line is right, and the least that is trusted. An older model has none.
    pub(crate) first_line: Option<(Logistic, f64)>,
    /// For each level, how many verdicts were right in cross-validation, of how many.
    pub(crate) records: [(u32, u32); 3],
    pub(crate) familiar: Familiar,
}

impl Oracle {
    /// Also gives each trial's probability and level, from calibrations that did not see the trial's fold.
    pub(crate) fn fit(trials: &[Trial], seed: u64) -> (Self, Vec<(f64, Level)>) {
        let folds = trials.iter().map(|trial| trial.fold + 1).max().unwrap_or(1);
        let (margin, samples) = with_margins(trials, folds, seed);
        let by_line = |(sample, trial): (&Sample, &Trial)| Sample {
            is_right: trial.is_first_line_right,
            ..sample.clone()
        };
        let by_line: Vec<_> = samples.iter().zip(trials).map(by_line).collect();
        let familiar = Familiar::with(&trials.iter().map(|trial| trial.clues).collect::<Vec<_>>());
        let [(calibration, probabilities), (first_line, line_chances)] =
            [samples, by_line].map(|samples| calibrate(&samples, trials, folds, &familiar));
        let mut oracle = Self {
            margin,
            calibration,
            least_trusted: LEAST_TRUSTED,
            first_line: Some((first_line, least_trusted(trials, &line_chances))),
            records: Default::default(),
            familiar,
        };
        let mut verdicts = Vec::new();
        for ((trial, probability), line_chance) in trials.iter().zip(probabilities).zip(line_chances) {
            let probability = bounded(probability, trial.clues, &trial.ranking);
            let level = oracle.level(trial.clues, probability, line_chance);
            let record = &mut oracle.records[level as usize];
            *record = (record.0 + u32::from(trial.is_right), record.1 + 1);
            verdicts.push((probability, level));
        }
        (oracle, verdicts)
    }

    /// The chance that the fix changes one of the first three suspects, and the level.
    pub(super) fn assess(&self, clues: &Clues, ranking: &[Ranked]) -> (f64, Level) {
        let features = calibrated_features(clues, ranking, self.margin.at(&clues.paper_features(ranking)));
        let chance = |fitted: &Logistic| {
            self.familiar.lowered(if ranking.is_empty() { 0.0 } else { fitted.probability(&features) }, clues)
        };
        let (probability, line_chance) =
            (chance(&self.calibration), self.first_line.as_ref().map(|it| chance(&it.0)));
        let probability = bounded(probability, clues, ranking);
        (probability, self.level(clues, probability, line_chance.unwrap_or(1.0)))
    }

    fn level(&self, clues: &Clues, probability: f64, line_chance: f64) -> Level {
        let is_line_trusted = self.first_line.as_ref().is_none_or(|&(_, least)| line_chance >= least);
        match probability {
            _ if probability >= self.least_trusted && is_line_trusted => Level::Trust,
            LEAST_UNSURE.. => Level::Unsure,
            // A student who is offered a cure must not be told to ignore it.
            _ if !clues.believed.is_empty() => Level::Unsure,
            _ => Level::Distrust,
        }
    }

    pub(super) fn track_record(&self, level: Level) -> Option<(f64, u32)> {
        let (right, all) = self.records[level as usize];
        (all > 0).then(|| (f64::from(right) / f64::from(all), all))
    }
}

fn bounded(probability: f64, clues: &Clues, ranking: &[Ranked]) -> f64 {
    if clues.is_unsupported(ranking) { probability.min(MOST_UNSUPPORTED) } else { probability }
}

fn calibrated_features(clues: &Clues, ranking: &[Ranked], margin: f64) -> Vec<f64> {
    clues.named(ranking, margin).into_iter().map(|(_, value)| value).collect()
}

/// The inputs of an oracle's calibration, in order.
pub(crate) fn clue_names() -> Vec<&'static str> {
    Clues::default().named(&[], 0.0).into_iter().map(|(name, _)| name).collect()
}

/// Fits an SVM to each fold. Their mean is kept, and a trial's margin is the mean of the others.
fn with_margins(trials: &[Trial], folds: usize, seed: u64) -> (Linear, Vec<Sample>) {
    let sample =
        |trial: &Trial, features| Sample { features, is_right: trial.is_right, weight: trial.weight };
    let papers: Vec<_> =
        trials.iter().map(|trial| sample(trial, trial.clues.paper_features(&trial.ranking))).collect();
    let fit = |fold| {
        let own = papers.iter().zip(trials).filter(|(_, trial)| trial.fold == fold);
        let own =
            fastrand::Rng::with_seed(seed).choose_multiple(own.map(|(sample, _)| sample), MOST_SVM_ROWS);
        svm::fit(&svm::rebalanced(&own), PAPER_FEATURES, seed)
    };
    let margins: Vec<_> = (0..folds).into_par_iter().map(fit).collect();
    let calibrated = |(trial, paper): (&Trial, &Sample)| {
        let others = margins.iter().enumerate().filter(|&(fold, _)| fold != trial.fold);
        let margin =
            others.map(|(_, margin)| margin.at(&paper.features)).sum::<f64>() / (folds.max(2) - 1) as f64;
        sample(trial, calibrated_features(trial.clues, &trial.ranking, margin))
    };
    (Linear::mean(&margins.iter().collect::<Vec<_>>()), trials.iter().zip(&papers).map(calibrated).collect())
}

/// Fits to all the samples, and gives each one's probability out of fold.
fn calibrate(
    samples: &[Sample],
    trials: &[Trial],
    folds: usize,
    familiar: &Familiar,
) -> (Logistic, Vec<f64>) {
    let fit = |without: Option<usize>| {
        let kept = samples.iter().zip(trials).filter(|(_, trial)| Some(trial.fold) != without);
        Logistic::fit(&kept.map(|(sample, _)| sample).collect::<Vec<_>>(), clue_names().len())
    };
    let by_fold: Vec<_> = (0..folds).into_par_iter().map(|fold| fit(Some(fold))).collect();
    let probability = |(sample, trial): (&Sample, &Trial)| {
        familiar.lowered(by_fold[trial.fold].probability(&sample.features), trial.clues)
    };
    (fit(None), samples.iter().zip(trials).map(probability).collect())
}

/// The lowest probability above which first lines were right often enough.
fn least_trusted(trials: &[Trial], probabilities: &[f64]) -> f64 {
    let mut order: Vec<_> = probabilities.iter().copied().zip(trials).collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut right, mut all, mut least) = (0.0, 0.0, TRUSTED_PRECISION);
    for (probability, trial) in order.into_iter().take_while(|&(probability, _)| probability >= LEAST_TRUSTED)
    {
        right += trial.weight * f64::from(trial.is_first_line_right);
        all += trial.weight;
        if right >= TRUSTED_PRECISION * all {
            least = least.min(probability);
        }
    }
    least
}
