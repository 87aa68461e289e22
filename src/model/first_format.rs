//! Reads version 1 of a model's file: postcard, in which only the order tells the fields apart.

use serde::Deserialize;

use super::stored::{self, Learner, SHARE, Weights};
use crate::oracle::paper;

#[rustfmt::skip]
const CLUES: [&str; 13] = [
    "leading chance", "first chance", "trailing chance", "strongest leading finding",
    "strongest other finding", "a leader cures", "other cures", "share of tests passed", "no test passed",
    "undefined name", "has an exception", "terms", "margin",
];

/// Weights, then a bias.
type Linear = (Vec<f64>, f64);

#[derive(Deserialize)]
struct Stage<'a> {
    learner: Learner,
    trees: Vec<u32>,
    nodes: &'a [u8],
    calibration: Linear,
    margin: Linear,
    oracle_calibration: Linear,
    least_trusted: f64,
    records: [(u32, u32); 3],
    familiar_kinds: u128,
    most_terms: usize,
}

pub(super) fn read(body: &[u8]) -> Option<(stored::Model, Vec<u8>)> {
    let (features, crashes, tests): (&str, [Stage; 2], [Stage; 2]) = postcard::from_bytes(body).ok()?;
    let nodes = crashes.iter().chain(&tests).map(|stage| stage.nodes).collect::<Vec<_>>().concat();
    let features = features.lines().map(String::from).collect();
    Some((
        stored::Model {
            features,
            crashes: crashes.map(named),
            tests: tests.map(named),
            preferences: Default::default(),
        },
        nodes,
    ))
}

fn named(stage: Stage) -> stored::Stage {
    let oracle = stored::Oracle {
        margin: Weights::named(&paper::names(), &stage.margin.0, stage.margin.1),
        calibration: Weights::named(&CLUES, &stage.oracle_calibration.0, stage.oracle_calibration.1),
        least_trusted: stage.least_trusted,
        first_line: None,
        records: stage.records,
        familiar_kinds: stored::kind_names(stage.familiar_kinds),
        most_terms: stage.most_terms,
    };
    let calibration = Weights::named(&[SHARE], &stage.calibration.0, stage.calibration.1);
    stored::Stage { learner: stage.learner, trees: stage.trees, calibration, oracle }
}
