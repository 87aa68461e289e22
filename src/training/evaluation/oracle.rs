//! Le and Lo's evaluation: can their features and SVM alone tell which rankings are effective?

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::IntoEnumIterator;

use crate::error::Result;
use crate::oracle::{Sample, paper, svm};
use crate::spectrum::{Formula, Spectrum};
use crate::training::corpus::Origin;
use crate::training::example::{Example, Task};
use crate::training::figures::{self, percent};
use crate::training::study::Fitted;
use crate::training::{fitting, progress};

/// Twice the paper's 200. Each row of a table needs ten SVMs, and smartcore's are slow.
const MOST_INSTANCES: usize = 400;
const FOLDS: usize = 10;
const WIDTH: usize = paper::TRACE_FEATURES + paper::SCORE_FEATURES;

/// One ranking of one program.
struct Instance<'a> {
    sample: Sample,
    course: &'a str,
}

/// Predictions against the truth.
#[derive(Default)]
struct Confusion(Vec<(bool, bool)>);

impl Confusion {
    fn cells(&self) -> [String; 3] {
        let count =
            |keep: fn(bool, bool) -> bool| self.0.iter().filter(|&&(said, is)| keep(said, is)).count();
        let (both, said, is) = (count(|said, is| said && is), count(|said, _| said), count(|_, is| is));
        [percent(both, said), percent(both, is), percent(2 * both, said + is)]
    }

    fn cell(&self) -> String {
        self.cells().join(" / ")
    }
}

fn always_trust(instances: &[Instance]) -> Confusion {
    Confusion(instances.iter().map(|instance| (true, instance.sample.is_right)).collect())
}

/// For each round, fits to the instances that `trains` picks and predicts those that `tests` picks.
fn predict(
    instances: &[Instance],
    rebalance: bool,
    rounds: usize,
    trains: impl Fn(usize, usize) -> bool + Sync,
    tests: impl Fn(usize, usize) -> bool + Sync,
) -> Confusion {
    let round = |round: usize| {
        let picked = |picks: &dyn Fn(usize, usize) -> bool| -> Vec<&Sample> {
            (0..instances.len())
                .filter(|&place| picks(round, place))
                .map(|place| &instances[place].sample)
                .collect()
        };
        let training = if rebalance { svm::rebalanced(&picked(&trains)) } else { picked(&trains) };
        let margin = svm::fit(&training, WIDTH, round as u64);
        picked(&tests)
            .iter()
            .map(|sample| (margin.at(&sample.features) > 0.0, sample.is_right))
            .collect::<Vec<_>>()
    };
    Confusion((0..rounds).into_par_iter().flat_map(round).collect())
}

/// Ten-fold cross-validation that fits to only `tenths` of the instances.
fn ten_fold(instances: &[Instance], rebalance: bool, tenths: usize) -> Confusion {
    let after = |round, place: usize| (place + FOLDS - round) % FOLDS;
    let trains = |round, place| (1..=tenths).contains(&after(round, place));
    predict(instances, rebalance, FOLDS, trains, |round, place| after(round, place) == 0)
}

fn across_courses(instances: &[Instance]) -> Confusion {
    let courses: Vec<_> =
        instances.iter().map(|instance| instance.course).collect::<BTreeSet<_>>().into_iter().collect();
    let is_held_out = |round: usize, place: usize| instances[place].course == courses[round];
    predict(instances, true, courses.len(), |round, place| !is_held_out(round, place), is_held_out)
}

fn fisher_score(instances: &[Instance], feature: usize) -> f64 {
    let values = |class: Option<bool>| -> Vec<f64> {
        let members = instances.iter().filter(|one| class.is_none_or(|class| one.sample.is_right == class));
        members.map(|one| one.sample.features[feature]).collect()
    };
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let (overall, classes) = (mean(&values(None)), [values(Some(true)), values(Some(false))]);
    let variance = |values: &Vec<f64>| {
        let centre = mean(values);
        values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() as f64 - 1.0)
    };
    let apart: f64 = classes.iter().map(|values| (mean(values) - overall).powi(2)).sum();
    Some(apart / classes.iter().map(variance).sum::<f64>()).filter(|score| score.is_finite()).unwrap_or(0.0)
}

/// Blocks ranked by a formula alone. Ties break by position.
fn by_formula(example: &Example, spectrum: &Spectrum, formula: Formula, places: usize) -> Sample {
    let mut blocks: Vec<_> =
        spectrum.blocks.iter().map(|block| (spectrum.score(block, formula), block)).collect();
    blocks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let changed =
        example.first.candidates.places.iter().zip(&example.changed).filter(|&(_, &is_changed)| is_changed);
    let statements: Vec<_> = changed.filter_map(|(place, _)| place.statement).collect();
    let is_right = blocks
        .iter()
        .take(places)
        .any(|(_, block)| block.statements.iter().any(|own| statements.contains(own)));
    let scores = paper::score_features(blocks.iter().map(|&(score, _)| score));
    Sample { features: [paper::trace_features(spectrum).to_vec(), scores].concat(), is_right, weight: 1.0 }
}

/// Each ranking that is judged, by name. The last is the one that rootward ships.
fn rankings<'a>(fitted: &Fitted<'a>, seed: u64) -> Vec<(String, Vec<Instance<'a>>)> {
    let validated = &fitted.second;
    let trials = fitting::trials(&validated.scored, &validated.stage.calibration);
    let mut chosen: Vec<_> =
        validated.scored.iter().zip(&trials).filter(|(one, _)| one.counts_for(Origin::Real)).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut chosen);
    chosen.truncate(MOST_INSTANCES);
    let mut rankings = Vec::new();
    for places in [10, 3] {
        for formula in Formula::iter().filter(|_| fitted.task == Task::Tests) {
            let instances = chosen.iter().map(|(one, _)| one.item.example).filter_map(|example| {
                let sample = by_formula(example, example.spectrum.as_ref()?, formula, places);
                Some(Instance { sample, course: &example.case.source })
            });
            rankings.push((format!("{formula:?}, top {places} blocks"), instances.collect()));
        }
        let instances = chosen.iter().map(|(one, trial)| {
            let features = trial.clues.paper_features(&trial.ranking);
            let sample = Sample { features, is_right: one.is_right_within(places), weight: 1.0 };
            Instance { sample, course: &one.item.example.case.source }
        });
        rankings.push((format!("rootward, top {places} terms"), instances.collect()));
    }
    rankings
}

pub(super) fn tables(fitted: &Fitted, seed: u64) -> Result<String> {
    let rankings = rankings(fitted, seed);
    let rows = progress::each("Evaluating the paper's oracle", &rankings, |(name, instances)| {
        let results = [
            ten_fold(instances, true, 9),
            ten_fold(instances, false, 9),
            always_trust(instances),
            across_courses(instances),
        ];
        Ok(figures::row(name, results.iter().map(Confusion::cell)))
    })?;
    let shipped = rankings.last().map_or(&[][..], |(_, instances)| instances);
    let title = format!(
        "Le and Lo's oracle on a sample of {} real {}: precision / recall / F (%), ten-fold",
        shipped.len(),
        fitted.task.name()
    );
    let main = figures::table(
        &title,
        &["Ranking", "SVM-Ext", "Plain SVM", "Always trust", "SVM-Ext across courses"],
        &rows,
    );

    let sizes: Vec<_> = (1..FOLDS).rev().collect();
    let curve = progress::each("Varying its training size", &sizes, |&tenths| {
        Ok(figures::row(format!("{tenths}0%"), ten_fold(shipped, true, tenths).cells()))
    })?;
    let curve = figures::table(
        "SVM-Ext on rootward's top 3, by training size (%)",
        &["Data", "Precision", "Recall", "F"],
        &curve,
    );

    let mut scores: Vec<_> =
        paper::names().into_iter().zip((0..WIDTH).map(|feature| fisher_score(shipped, feature))).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best: Vec<_> = scores.iter().take(10).map(|(name, score)| format!("{name} {score:.2}")).collect();
    Ok(format!("{main}{curve}The highest Fisher scores: {}.\n\n", best.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instances(values: &[(f64, bool)]) -> Vec<Instance<'static>> {
        let sample = |value, is_right| Sample { features: vec![value; WIDTH], is_right, weight: 1.0 };
        values
            .iter()
            .map(|&(value, is_right)| Instance { sample: sample(value, is_right), course: "" })
            .collect()
    }

    #[test]
    fn always_trusting_the_papers_85_of_200_has_their_share_as_its_precision() {
        let all: Vec<_> = (0..200).map(|place| (0.0, place < 85)).collect();
        assert_eq!(always_trust(&instances(&all)).cell(), "42.5 / 100.0 / 59.6");
    }

    #[test]
    fn the_fisher_score_follows_the_papers_formula() {
        assert_eq!(fisher_score(&instances(&[(0.0, false), (2.0, false), (4.0, true), (6.0, true)]), 0), 2.0);
    }
}
