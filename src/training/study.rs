//! The stages that `train` and `eval` share: from a corpus to examples, experiments and rankers.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::cache::digest;
use super::corpus::{Case, Corpus, Origin};
use super::example::{Example, Task, parsed};
use super::figures::{self, Judged};
use super::fitting::{self, Item, Scored};
use super::folds::{self, FOLDS, Together};
use super::lab::Lab;
use super::recipe::Recipe;
use super::{preferences, progress, scripts};
use crate::blame::{Learner, Ranker};
use crate::error::{Error, Result};
use crate::experiments::Preference;
use crate::model::{Stage, Stages};
use crate::oracle::Level;
use crate::text::words::count;
use crate::tracer::Python;

/// With fewer examples than this, cross-validation would mean nothing.
const LEAST_EXAMPLES: usize = 20;
/// Of a corpus with this many failed tests or more, only so many of each exercise are searched.
const SEARCHED_IN_FULL: usize = 2000;
const SEARCHED_OF_EACH: usize = 3;

pub(crate) struct Options {
    pub(crate) corpus: Vec<PathBuf>,
    pub(crate) python: Python,
    /// Unset to keep nothing.
    pub(crate) cache: Option<PathBuf>,
    pub(crate) learner: Learner,
    pub(crate) seed: u64,
    pub(crate) warn: fn(&str),
}

impl Options {
    /// One case that cannot be run does not cost all the others.
    fn despite_errors<T>(&self, verb: &str, results: Vec<Result<Option<T>>>) -> Vec<Option<T>> {
        let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
        if let Some(first) = errors.first() {
            (self.warn)(&format!("{verb} {}; for the first: {first}", count(errors.len() as u64, "case")));
        }
        results.into_iter().map(Result::unwrap_or_default).collect()
    }
}

pub(super) struct Study<'a> {
    pub(super) options: &'a Options,
    pub(super) lab: Lab,
    pub(super) examples: Vec<Example>,
}

/// One task's stages, with their out-of-fold results.
pub(super) struct Fitted<'a> {
    pub(super) task: Task,
    pub(super) first: Validated<'a>,
    pub(super) second: Validated<'a>,
    preference: Preference,
}

#[derive(Clone)]
pub(super) struct Validated<'a> {
    pub(super) stage: Stage,
    pub(super) scored: Vec<Scored<'a>>,
    pub(super) verdicts: Vec<(f64, Level)>,
}

impl Task {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Crashes => "crashes",
            Self::Tests => "failed tests",
        }
    }
}

impl<'a> Study<'a> {
    pub(super) fn prepare(options: &'a Options) -> Result<Self> {
        let mut corpus = Corpus::read(&options.corpus, &options.warn)?;
        let lab = Lab::open(&options.python, options.cache.as_deref())?;
        let rewrites = drop_rewrites(&lab, &mut corpus.pairs)?;
        let derived = scripts::derive(&lab, &corpus.scripts)?;
        let mut cases: Vec<_> = corpus.pairs.iter().chain(&derived).collect();
        let singles = scripts::with_one_output(&lab, &cases)?;
        cases.extend(&singles);
        let examples = progress::each("Tracing the failures", &cases, |case| Ok(Example::of(&lab, case)))?;
        let unusable = examples[..corpus.pairs.len()].iter().filter(|one| matches!(one, Ok(None))).count();
        let examples = options.despite_errors("skipped", examples);
        for (skipped, why) in
            [(rewrites, "the fix is a rewrite"), (unusable, "nothing fails here, or no term changes")]
        {
            if skipped > 0 {
                (options.warn)(&format!("skipped {}: {why}", count(skipped as u64, "pair")));
            }
        }
        let study = Self { options, lab, examples: examples.into_iter().flatten().collect() };
        if study.tasks().is_empty() {
            return Err(Error::BadFile(format!(
                "there is too little to learn from: at least {LEAST_EXAMPLES} crashes, or {LEAST_EXAMPLES} \
                 programs that fail their tests, are needed"
            )));
        }
        Ok(study)
    }

    /// The tasks that have enough examples.
    pub(super) fn tasks(&self) -> Vec<Task> {
        let size = |task| self.examples.iter().filter(|example| example.task == task).count();
        [Task::Crashes, Task::Tests].into_iter().filter(|&task| size(task) >= LEAST_EXAMPLES).collect()
    }

    /// Every example as the first stage sees it.
    pub(super) fn items(&self, together: Together) -> Vec<Item<'_>> {
        let cases: Vec<_> = self.examples.iter().map(|example| &example.case).collect();
        let folds = folds::assign(&cases, together, FOLDS, self.options.seed);

        let examples = self.examples.iter().zip(folds);
        examples.map(|(example, fold)| Item { example, seen: &example.first, before: None, fold }).collect()
    }

    /// Fits a task's two stages, and hands them to `read` while their examples are still alive.
    pub(super) fn fit<T>(&self, task: Task, read: impl FnOnce(Fitted) -> Result<T>) -> Result<T> {
        let recipe = Recipe::first_stage(task, self.options.learner, self.options.seed);
        let recipe = Recipe { cache: Some(&self.lab.rankers), ..recipe };
        let first =
            self.validate(&format!("Fitting to {}", task.name()), &recipe, &self.items(Together::Exercise))?;
        let searched = if task == Task::Tests { few_of_each_exercise(&first) } else { first.clone() };
        let mut preferences = self.preferences(&searched.scored)?;
        let experimenting = format!("Experimenting on {}", task.name());
        let seen = progress::each(&experimenting, &searched.scored, |one| {
            Ok(one.item.example.experiment(&self.lab, &one.shares, &preferences[one.item.fold]))
        })?;
        let seen = self.options.despite_errors("skipped the experiments on", seen);
        let items: Vec<_> = (searched.scored.iter().zip(&seen))
            .filter_map(|(one, seen)| {
                Some(Item { seen: seen.as_ref()?, before: Some(&one.shares), ..one.item })
            })
            .collect();
        let second = if items.len() < LEAST_EXAMPLES {
            (self.options.warn)(&format!(
                "too few experiments ran on {}, so the model ignores them",
                task.name()
            ));
            // No boosted trees make no correction.
            let ranker = Ranker { learner: Learner::Boosted, trees: Default::default() };
            Validated { stage: Stage { ranker, ..first.stage.clone() }, ..first.clone() }
        } else {
            let mut second = self.validate("Fitting to the experiments", &recipe.second_stage(), &items)?;
            // Where no experiment ran, a diagnosis keeps its first answer.
            for ((one, &verdict), _) in
                searched.scored.iter().zip(&searched.verdicts).zip(&seen).filter(|(_, seen)| seen.is_none())
            {
                second.scored.push(one.clone());
                second.verdicts.push(verdict);
            }
            second
        };
        read(Fitted { task, first: searched.clone(), second, preference: preferences.swap_remove(FOLDS) })
    }

    /// One that never saw each fold, then one fitted to them all.
    fn preferences(&self, scored: &[Scored]) -> Result<Vec<Preference>> {
        let choices = progress::each("Comparing edits with the fixes", scored, |one| {
            Ok(one.item.example.choices(&self.lab, &one.shares))
        })?;
        let choices = self.options.despite_errors("skipped the edits of", choices);
        progress::each("Fitting to the edits", &Vec::from_iter(0..=FOLDS), |&without| {
            let kept = scored.iter().zip(&choices).filter(|(one, _)| one.item.fold != without);
            Ok(preferences::fit(kept.flat_map(|(_, choices)| choices.iter().flatten())))
        })
    }

    fn validate<'i>(&self, doing: &str, recipe: &Recipe, items: &[Item<'i>]) -> Result<Validated<'i>> {
        let (scored, ranker) = fitting::cross_validate(doing, recipe, items, true)?;
        let (stage, verdicts) = fitting::stage(ranker.expect("it was asked for"), &scored, self.options.seed);
        Ok(Validated { stage, scored, verdicts })
    }
}

impl Fitted<'_> {
    pub(super) fn stages(&self) -> Stages {
        Stages {
            first: self.first.stage.clone(),
            second: self.second.stage.clone(),
            preference: self.preference.clone(),
        }
    }

    /// How both stages and their verdicts did in cross-validation by exercise.
    pub(super) fn summary(&self) -> String {
        let mut rows = Vec::new();
        for (origin, name) in
            [(Origin::Real, "Real pairs"), (Origin::Written, "Scripts"), (Origin::OneOutput, "One output")]
        {
            for (validated, stage) in [(&self.first, ""), (&self.second, ", with experiments")] {
                let scored = figures::of_origin(&validated.scored, origin);
                let accuracy =
                    [scored.len().to_string(), figures::top_three(&scored), figures::top_lines(&scored)];
                let cells = accuracy.into_iter().chain(figures::verdict_cells(&validated.judged(origin)));
                rows.extend((!scored.is_empty()).then(|| figures::row(format!("{name}{stage}"), cells)));
            }
        }
        let header = [&["Cases", "n", "Top-1 / 2 / 3", "Line-1 / 3"][..], &figures::VERDICT_HEADER].concat();
        let aside = if self.task == Task::Crashes { ", without NameError" } else { "" };
        figures::table(&format!("Out of fold, by exercise: {}{aside} (%)", self.task.name()), &header, &rows)
    }
}

impl Validated<'_> {
    fn judged(&self, origin: Origin) -> Vec<Judged> {
        let judge = |(one, &(probability, level)): (&Scored, &(f64, Level))| Judged {
            probability,
            is_trusted: level == Level::Trust,
            is_first_line_right: one.is_line_right_within(1),
            is_right: one.is_right_within(3),
        };
        self.scored.iter().zip(&self.verdicts).filter(|(one, _)| one.counts_for(origin)).map(judge).collect()
    }
}

/// Searching under tests is what takes the time, and further attempts at one exercise teach little more.
fn few_of_each_exercise<'a>(all: &Validated<'a>) -> Validated<'a> {
    let mut pairs: Vec<_> = all.scored.iter().cloned().zip(all.verdicts.iter().copied()).collect();
    pairs.sort_by_cached_key(|(one, _)| digest(&one.item.example.case.buggy));
    let mut taken = FxHashMap::<_, usize>::default();
    let most = if pairs.len() < SEARCHED_IN_FULL { usize::MAX } else { SEARCHED_OF_EACH };
    let has_room = |(one, _): &(Scored<'a>, _)| {
        let case = &one.item.example.case;
        let is_single = case.origin == Origin::OneOutput;
        let taken = taken.entry((&case.exercise, is_single)).or_default();
        *taken += 1;
        *taken <= if is_single { most / 3 } else { most }
    };
    let (scored, verdicts) = pairs.into_iter().filter(has_room).unzip();
    Validated { stage: all.stage.clone(), scored, verdicts }
}

/// PABLO's section 3.1: a fix that changes more than a standard deviation above the mean is a rewrite.
/// Pairs that come with labels have been sifted already. Gives how many were dropped.
fn drop_rewrites(lab: &Lab, pairs: &mut Vec<Case>) -> Result<usize> {
    let unlabelled: Vec<_> = pairs.iter().filter(|pair| pair.changed.is_none()).collect();
    let shares = progress::each("Comparing the pairs", &unlabelled, |pair| {
        Ok(crate::syntax::changed_share(&parsed(lab, &pair.buggy)?, &parsed(lab, &pair.fixed)?))
    })?;
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    let deviation =
        (shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / shares.len() as f64).sqrt();
    let mut are_rewrites = shares.iter().map(|&share| share > mean + deviation + 1e-9);
    let before = pairs.len();
    pairs.retain(|pair| pair.changed.is_some() || are_rewrites.next() == Some(false));
    Ok(before - pairs.len())
}
