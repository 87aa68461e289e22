//! What each addition to PABLO is worth, and what each category of features is.
//!
//! These need dozens of fits, so they use fewer trees than the shipped model.

use crate::blame::Learner;
use crate::blame::features::{Column, Group, is_paper_column};
use crate::error::Result;
use crate::spectrum::Formula;
use crate::training::boosting;
use crate::training::corpus::Origin;
use crate::training::example::{Example, Task};
use crate::training::figures::{self, of_origin, top_lines, top_three};
use crate::training::fitting::{self, Item, Scored};
use crate::training::folds::Together;
use crate::training::forest::{self, Weighting};
use crate::training::recipe::{BOOSTED, FOREST, Method, Recipe};
use crate::training::study::Study;

const FOREST_TREES: usize = 50;
const BOOSTED_ROUNDS: usize = 150;

pub(super) const QUICK_FOREST: forest::Settings = forest::Settings { trees: FOREST_TREES, ..FOREST };

pub(super) fn quick(study: &Study, task: Task) -> Recipe<'static> {
    let method = Method::Boosted(boosting::Settings { rounds: BOOSTED_ROUNDS, rate: 0.12, ..BOOSTED });
    Recipe { method, ..Recipe::first_stage(task, Learner::Boosted, study.options.seed) }
}

pub(super) fn validated<'a>(name: &str, recipe: &Recipe, items: &[Item<'a>]) -> Result<Vec<Scored<'a>>> {
    Ok(fitting::cross_validate(name, recipe, items, false)?.0)
}

/// The rows that have a share, largest first. Ties keep the order that `arrange` leaves them in.
fn by_size(shares: &[f64], arrange: impl FnOnce(&mut [(usize, f64)])) -> Vec<(usize, f64)> {
    let mut listed: Vec<_> = shares.iter().copied().enumerate().filter(|&(_, share)| share > 0.0).collect();
    arrange(&mut listed);
    listed.sort_by(|a, b| b.1.total_cmp(&a.1));
    listed
}

/// The same shares, listed by size alone with ties in the order of the source.
fn plainly(mut scored: Vec<Scored>) -> Vec<Scored> {
    for one in &mut scored {
        one.listed = by_size(&one.shares, |_| {});
    }
    scored
}

/// What a student has without rootward: the traceback's span, or terms ordered by Ochiai.
///
/// A block's terms all tie. In source order a `def` would always lead, which is worse than chance, so ties
/// fall at random.
fn baseline<'a>(task: Task, items: &[Item<'a>], seed: u64) -> Vec<Scored<'a>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let score = |item: &Item<'a>| {
        let share = |row: usize| match &item.example.spectrum {
            None => f64::from(item.example.interpreter == Some(row)),
            Some(spectrum) => {
                let block = item.seen.candidates.places[row]
                    .statement
                    .and_then(|statement| spectrum.block_of(statement));
                block.map_or(0.0, |block| spectrum.score(block, Formula::Ochiai))
            }
        };
        let shares: Vec<_> = (0..item.seen.candidates.places.len()).map(share).collect();
        let listed = by_size(&shares, |rows| random.shuffle(rows));
        Scored { item: *item, shares, listed }
    };
    items.iter().filter(|item| item.example.task == task).map(score).collect()
}

pub(super) fn additions(study: &Study, task: Task) -> Result<String> {
    let (by_exercise, by_author) = (study.items(Together::Exercise), study.items(Together::Author));
    let row = |name: &str, by_exercise: &[Scored], by_author: &[Scored]| {
        let real = of_origin(by_exercise, Origin::Real);
        let others = [of_origin(by_author, Origin::Real), of_origin(by_exercise, Origin::Written)];
        figures::row(name, [top_three(&real), top_lines(&real), top_three(&others[0]), top_three(&others[1])])
    };
    let baseline = baseline(task, &by_exercise, study.options.seed);
    let mut rows =
        vec![row(if task == Task::Crashes { "The interpreter" } else { "Ochiai" }, &baseline, &baseline)];

    let is_real = |example: &Example| example.task == task && example.case.origin == Origin::Real;
    let is_own = |example: &Example| example.task == task;
    let up_to = |last: Group| move |column: &Column| column.group as u8 <= last as u8;
    let (provenance, habits, catalogue) =
        (up_to(Group::Provenance), up_to(Group::Habits), up_to(Group::Catalogue));
    let all = quick(study, task);
    let real = Recipe { learns_from: &is_real, ..all };
    let paper = Recipe { uses: &is_paper_column, ..real };
    let paper_forest = forest::Settings { least_leaf: 1, weighting: Weighting::Classes, ..QUICK_FOREST };
    let steps = [
        (
            "PABLO's features, forest and class weights",
            Recipe { method: Method::Forest(paper_forest), ..paper },
        ),
        ("+ programs weighted equally", Recipe { method: Method::Forest(QUICK_FOREST), ..paper }),
        ("+ boosted trees for the forest", paper),
        ("+ provenance", Recipe { uses: &provenance, ..real }),
        ("+ habits", Recipe { uses: &habits, ..real }),
        ("+ the catalogue", Recipe { uses: &catalogue, ..real }),
        ("+ spectra and expected answers", real),
        ("+ the scripts' own mistakes", Recipe { learns_from: &is_own, ..all }),
        ("+ the other task's cases", all),
    ];
    let mut latest = [Vec::new(), Vec::new()];
    for (name, recipe) in steps.iter().filter(|(name, _)| task == Task::Tests || !name.contains("spectra")) {
        latest = [validated(name, recipe, &by_exercise)?, validated(name, recipe, &by_author)?];
        rows.push(row(name, &plainly(latest[0].clone()), &plainly(latest[1].clone())));
    }
    rows.push(row("+ three places, three ideas", &latest[0], &latest[1]));
    let (name, forest) =
        ("All that, but with the forest", Recipe { method: Method::Forest(QUICK_FOREST), ..all });
    rows.push(row(name, &validated(name, &forest, &by_exercise)?, &validated(name, &forest, &by_author)?));

    let title = format!(
        "Each addition, for {}: Top-1 / 2 / 3 (%) over five 80/20 splits, without experiments.\n\
         To bound the time, forests have {FOREST_TREES} trees (the paper's has 500) and boosting has \
         {BOOSTED_ROUNDS} rounds.",
        task.name()
    );
    Ok(figures::table(&title, &["Ranker", "By exercise", "Its line-1 / 3", "By author", "Scripts"], &rows))
}

pub(super) fn categories(study: &Study) -> Result<String> {
    type Category = (&'static str, fn(&Column) -> bool);
    let categories: [Category; 8] = [
        ("Nothing", |_| false),
        ("Syntactic", |column| column.group == Group::Syntax),
        ("Types", |column| column.group == Group::Types),
        ("Slice, crash location and exception", |column| column.group == Group::Crash),
        ("Contextual", Column::is_context),
        ("Provenance", |column| column.group == Group::Provenance),
        ("Habits", |column| column.group == Group::Habits),
        ("The catalogue", |column| column.group == Group::Catalogue),
    ];
    let items = study.items(Together::Exercise);
    let mut rows = Vec::new();
    for (name, is_left_out) in categories {
        let cell = |among: fn(&Column) -> bool| -> Result<String> {
            let is_changed =
                crate::blame::features::columns().iter().any(|column| among(column) && is_left_out(column));
            if !is_changed && name != "Nothing" {
                return Ok("-".into());
            }
            let uses = |column: &Column| among(column) && !is_left_out(column);
            let learns_from = |example: &Example| example.task == Task::Crashes;
            let recipe = Recipe { uses: &uses, learns_from: &learns_from, ..quick(study, Task::Crashes) };
            let scored = validated(&format!("Leaving out: {name}"), &recipe, &items)?;
            Ok(top_three(&of_origin(&scored, Origin::Real)))
        };
        rows.push(figures::row(name, [cell(is_paper_column)?, cell(|_| true)?]));
    }
    let title = format!(
        "One category left out: Top-1 / 2 / 3 (%) on real crashes, by exercise, {BOOSTED_ROUNDS} rounds"
    );
    Ok(figures::table(&title, &["Left out", "Of PABLO's features", "Of all features"], &rows))
}
