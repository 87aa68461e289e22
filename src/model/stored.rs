//! What a model's file holds: numbers and names, and no text from any program.
//!
//! Every name here is in users' files. A part with `#[serde(default)]` can be added without a new
//! version. Features and clues go by name: one that the file lacks has no say, and one that
//! rootward no longer has reads as zero.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::stages;
use crate::blame::trees::{Node, Split};
use crate::blame::{self, features};
use crate::experiments::Preference;
use crate::oracle::{self, Linear, Logistic, paper};
use crate::syntax::Kind;

/// The one input of a ranker's calibration.
pub(super) const SHARE: &str = "share";

#[derive(Serialize, Deserialize)]
pub(super) struct Model {
    /// A node's column is a place in this list.
    pub(super) features: Vec<String>,
    /// The first stage, then the second. The trees' nodes are in the same order, crashes first.
    pub(super) crashes: [Stage; 2],
    pub(super) tests: [Stage; 2],
    /// The weight of each cue of an edit: for crashes, then for tests.
    #[serde(default)]
    pub(super) preferences: [BTreeMap<String, f64>; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stage {
    pub(super) learner: Learner,
    /// How many nodes each tree has.
    pub(super) trees: Vec<u32>,
    pub(super) calibration: Weights,
    pub(super) oracle: Oracle,
}

/// The first format depends on the order.
#[derive(Serialize, Deserialize)]
pub(super) enum Learner {
    Forest,
    Boosted,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Oracle {
    pub(super) margin: Weights,
    pub(super) calibration: Weights,
    pub(super) least_trusted: f64,
    /// The chance that the first suspect's line is right, and the least that is trusted.
    #[serde(default)]
    pub(super) first_line: Option<(Weights, f64)>,
    /// For trust, unsure and distrust: how many verdicts were right, of how many.
    pub(super) records: [(u32, u32); 3],
    /// As Python's `ast` spells them.
    pub(super) familiar_kinds: Vec<String>,
    pub(super) most_terms: usize,
}

/// A linear function of named inputs.
#[derive(Serialize, Deserialize)]
pub(super) struct Weights {
    bias: f64,
    weights: BTreeMap<String, f64>,
}

impl Model {
    pub(super) fn of(model: &stages::Model, nodes: &mut Vec<u8>) -> Self {
        let mut pair = |pair: &stages::Stages| [&pair.first, &pair.second].map(|one| Stage::of(one, nodes));
        let preferences =
            [&model.crashes, &model.tests].map(|one| one.preference.0.clone().into_iter().collect());
        Self {
            features: feature_names(),
            crashes: pair(&model.crashes),
            tests: pair(&model.tests),
            preferences,
        }
    }

    /// `None` if any part is unsound.
    pub(super) fn restore(self, nodes: &[u8]) -> Option<stages::Model> {
        let places: FxHashMap<_, _> = feature_names().into_iter().zip(0..).collect();
        let column = |name| places.get(name).copied().unwrap_or(Split::NO_COLUMN);
        let columns: Vec<_> = self.features.iter().map(column).collect();
        let mut nodes = nodes.as_chunks().0.iter().map(|&bytes| node_from(bytes, &columns));
        let mut pair = |stored: [Stage; 2], weights: BTreeMap<_, _>| {
            let [first, second] = stored.map(|stage| stage.restore(&mut nodes));
            Some(stages::Stages {
                first: first?,
                second: second?,
                preference: Preference(weights.into_iter().collect()),
            })
        };
        let [for_crashes, for_tests] = self.preferences;
        Some(stages::Model { crashes: pair(self.crashes, for_crashes)?, tests: pair(self.tests, for_tests)? })
    }
}

impl Stage {
    fn of(stage: &stages::Stage, nodes: &mut Vec<u8>) -> Self {
        let trees = &stage.ranker.trees.0;
        nodes.extend(trees.iter().flatten().copied().flat_map(node_bytes));
        Self {
            learner: match stage.ranker.learner {
                blame::Learner::Forest => Learner::Forest,
                blame::Learner::Boosted => Learner::Boosted,
            },
            trees: trees.iter().map(|tree| tree.len() as u32).collect(),
            calibration: Weights::of(&[SHARE], &stage.calibration.0),
            oracle: Oracle::of(&stage.oracle),
        }
    }

    fn restore(self, nodes: &mut impl Iterator<Item = Node>) -> Option<stages::Stage> {
        let tree = |&size: &u32| (0..size).map(|_| nodes.next()).collect();
        let trees = blame::trees::Trees(self.trees.iter().map(tree).collect::<Option<_>>()?);
        let learner = match self.learner {
            Learner::Forest => blame::Learner::Forest,
            Learner::Boosted => blame::Learner::Boosted,
        };
        Some(stages::Stage {
            ranker: trees.are_sound().then_some(blame::Ranker { learner, trees })?,
            calibration: Logistic(self.calibration.restore(&[SHARE])?),
            oracle: self.oracle.restore()?,
        })
    }
}

impl Oracle {
    fn of(oracle: &oracle::Oracle) -> Self {
        Self {
            margin: Weights::of(&paper::names(), &oracle.margin),
            calibration: Weights::of(&oracle::clue_names(), &oracle.calibration.0),
            least_trusted: oracle.least_trusted,
            first_line: oracle
                .first_line
                .as_ref()
                .map(|(fitted, least)| (Weights::of(&oracle::clue_names(), &fitted.0), *least)),
            records: oracle.records,
            familiar_kinds: kind_names(oracle.familiar.kinds),
            most_terms: oracle.familiar.most_terms,
        }
    }

    fn restore(self) -> Option<oracle::Oracle> {
        let kinds = self.familiar_kinds.iter().filter_map(|name| name.parse::<Kind>().ok());
        let kinds = kinds.fold(0, |bits, kind| bits | 1 << kind as u8);
        Some(oracle::Oracle {
            margin: self.margin.restore(&paper::names())?,
            calibration: Logistic(self.calibration.restore(&oracle::clue_names())?),
            least_trusted: self.least_trusted,
            first_line: match self.first_line {
                Some((weights, least)) => Some((Logistic(weights.restore(&oracle::clue_names())?), least)),
                None => None,
            },
            records: self.records.iter().all(|(right, all)| right <= all).then_some(self.records)?,
            familiar: oracle::Familiar { kinds, most_terms: self.most_terms },
        })
    }
}

impl Weights {
    fn of(names: &[impl AsRef<str>], linear: &Linear) -> Self {
        Self::named(names, &linear.weights, linear.bias)
    }

    pub(super) fn named(names: &[impl AsRef<str>], weights: &[f64], bias: f64) -> Self {
        Self { bias, weights: names.iter().map(|name| name.as_ref().into()).zip(weights.to_vec()).collect() }
    }

    fn restore(&self, names: &[impl AsRef<str>]) -> Option<Linear> {
        let weights = names.iter().map(|name| self.weights.get(name.as_ref()).copied().unwrap_or(0.0));
        Some(Linear { weights: weights.collect(), bias: self.bias }).filter(Linear::is_sound)
    }
}

fn feature_names() -> Vec<String> {
    features::columns().iter().map(features::Column::name).collect()
}

pub(super) fn kind_names(bits: u128) -> Vec<String> {
    Kind::iter().filter(|&kind| bits >> kind as u8 & 1 == 1).map(|kind| <&str>::from(kind).into()).collect()
}

/// A tag (leaf, "at most" or "equal to"), the value, the column, and the output or the first child.
fn node_bytes(node: Node) -> [u8; 8] {
    let (tag, value, column, payload) = match node {
        Node::Leaf(output) => (0, 0, 0, output.to_bits()),
        Node::Branch { split, yes } => (1 + u8::from(split.is_equality), split.value, split.column, yes),
    };
    let ([low, high], [a, b, c, d]) = (u16::to_le_bytes(column), payload.to_le_bytes());
    [tag, value, low, high, a, b, c, d]
}

fn node_from([tag, value, low, high, payload @ ..]: [u8; 8], columns: &[u16]) -> Node {
    let column = columns.get(usize::from(u16::from_le_bytes([low, high]))).copied();
    let split = Split { column: column.unwrap_or(Split::NO_COLUMN), value, is_equality: tag == 2 };
    match tag {
        0 => Node::Leaf(f32::from_le_bytes(payload)),
        _ => Node::Branch { split, yes: u32::from_le_bytes(payload) },
    }
}
