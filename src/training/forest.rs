//! PABLO's learner: smartcore's random forest on one-hot features, exported to the flat table.

use rayon::prelude::*;
use serde::Deserialize;
use smartcore::ensemble::random_forest_regressor::{RandomForestRegressor, RandomForestRegressorParameters};
use smartcore::linalg::basic::matrix::DenseMatrix;

use super::lesson::{Grown, Input, Lesson};
use crate::blame::trees::{Node, Split, Trees};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weighting {
    /// The paper's: each class by the reciprocal of its frequency.
    Classes,
    /// Each program equally, half on its changed terms and half on the rest.
    Programs,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) trees: usize,
    pub(super) least_leaf: usize,
    pub(super) weighting: Weighting,
}

const MOST_DEPTH: u16 = 30;

/// Trees are fitted in batches, in parallel. Each batch draws its own rows, by their weights.
const BATCH: usize = 5;
const ROWS_DRAWN: usize = 20_000;

/// A category's value gets a column of its own if at least this many rows of a batch have it.
const LEAST_ROWS: usize = 20;

struct Weighted<'a> {
    cells: &'a [u8],
    is_changed: bool,
    weight: f64,
}

fn weighted<'a>(lessons: &[Lesson<'a>], weighting: Weighting) -> Vec<Weighted<'a>> {
    let sizes =
        |changed: &[bool]| [false, true].map(|class| changed.iter().filter(|&&is| is == class).count());
    let overall =
        lessons.iter().map(|lesson| sizes(lesson.changed)).fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
    let mut rows = Vec::new();
    for lesson in lessons {
        let (weight, sizes) = match weighting {
            Weighting::Classes => (1.0, overall),
            Weighting::Programs => (lesson.weight, sizes(lesson.changed)),
        };
        rows.extend(lesson.table.rows().zip(lesson.changed).map(|(cells, &is_changed)| Weighted {
            cells,
            is_changed,
            weight: weight / sizes[usize::from(is_changed)] as f64,
        }));
    }
    rows
}

/// About [`ROWS_DRAWN`] rows. A light row is kept by chance, and then stands for those like it.
fn draw<'a>(rows: &[Weighted<'a>], seed: u64) -> Vec<Weighted<'a>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let unit = rows.iter().map(|row| row.weight).sum::<f64>() / ROWS_DRAWN as f64;
    let kept = rows.iter().filter(|row| random.f64() * unit < row.weight);
    kept.map(|row| Weighted { weight: row.weight.max(unit), ..*row }).collect()
}

/// An amount as it is, or one value of a category as 0 and 1.
fn one_hot(rows: &[Weighted], inputs: &[Input]) -> Vec<(u16, Option<u8>)> {
    let mut encoded = Vec::new();
    for input in inputs {
        let mut counts = [0; 256];
        rows.iter().for_each(|row| counts[usize::from(row.cells[usize::from(input.column)])] += 1);
        if counts.contains(&rows.len()) {
            continue;
        }
        if input.is_category {
            let common = (0..=u8::MAX).filter(|&value| counts[usize::from(value)] >= LEAST_ROWS);
            encoded.extend(common.map(|value| (input.column, Some(value))));
        } else {
            encoded.push((input.column, None));
        }
    }
    encoded
}

/// The parts of smartcore's serialised forest that matter.
#[derive(Deserialize)]
struct Exported {
    forest_regressor: ExportedForest,
}

#[derive(Deserialize)]
struct ExportedForest {
    trees: Vec<ExportedTree>,
}

#[derive(Deserialize)]
struct ExportedTree {
    nodes: Vec<ExportedNode>,
}

#[derive(Deserialize)]
struct ExportedNode {
    output: f32,
    split_feature: usize,
    split_value: Option<f64>,
    true_child: Option<usize>,
    false_child: Option<usize>,
}

fn flatten(tree: &ExportedTree, encoded: &[(u16, Option<u8>)]) -> Vec<Node> {
    let (mut order, mut nodes) = (vec![0], Vec::new());
    while let Some(node) = order.get(nodes.len()).map(|&place| &tree.nodes[place]) {
        let (Some(at_most), Some(above), Some(threshold)) =
            (node.true_child, node.false_child, node.split_value)
        else {
            nodes.push(Node::Leaf(node.output));
            continue;
        };
        let (column, hot) = encoded[node.split_feature];
        let split = Split { column, value: hot.unwrap_or(threshold as u8), is_equality: hot.is_some() };
        nodes.push(Node::Branch { split, yes: order.len() as u32 });
        order.extend(if hot.is_some() { [above, at_most] } else { [at_most, above] });
    }
    nodes
}

/// Some trees, and each column's share of their decrease in impurity.
type Batch = (Vec<Vec<Node>>, Vec<(u16, f64)>);

fn fit_batch(rows: &[Weighted], inputs: &[Input], settings: &Settings, seed: u64) -> Option<Batch> {
    let encoded = one_hot(rows, inputs);
    let cells = encoded.iter().flat_map(|&(column, hot)| {
        let cells = rows.iter().map(move |row| row.cells[usize::from(column)]);
        cells.map(move |cell| f32::from(hot.map_or(cell, |value| u8::from(cell == value))))
    });
    let matrix = DenseMatrix::new(rows.len(), encoded.len(), cells.collect(), true).ok()?;
    let labels: Vec<f32> = rows.iter().map(|row| row.is_changed.into()).collect();
    let weights: Vec<_> = rows.iter().map(|row| row.weight).collect();
    let parameters = RandomForestRegressorParameters::default()
        .with_n_trees(BATCH)
        .with_max_depth(MOST_DEPTH)
        .with_min_samples_leaf(settings.least_leaf)
        .with_seed(seed);
    let forest = RandomForestRegressor::fit_with_weights(&matrix, &labels, &weights, parameters).ok()?;
    let exported: Exported = serde_json::from_slice(&serde_json::to_vec(&forest).ok()?).ok()?;
    let trees = exported.forest_regressor.trees.iter().map(|tree| flatten(tree, &encoded)).collect();
    let gains = encoded.iter().map(|&(column, _)| column).zip(forest.compute_feature_importances().ok()?);
    Some((trees, gains.collect()))
}

/// With nothing to learn from there are no trees, and every term gets an equal share.
pub(super) fn fit(lessons: &[Lesson], inputs: &[Input], settings: &Settings, seed: u64) -> Grown {
    let rows = weighted(lessons, settings.weighting);
    let batch = |number: usize| {
        let seed = seed.wrapping_add((number * BATCH) as u64);
        fit_batch(&draw(&rows, seed), inputs, settings, seed)
    };
    let batches: Vec<_> = (0..settings.trees.div_ceil(BATCH)).into_par_iter().filter_map(batch).collect();
    let width = lessons.first().map_or(0, |lesson| lesson.table.width);
    let mut grown = Grown { trees: Trees::default(), gains: vec![0.0; width] };
    for (trees, gains) in batches {
        grown.trees.0.extend(trees);
        gains.into_iter().for_each(|(column, gain)| grown.gains[usize::from(column)] += gain);
    }
    grown
}
