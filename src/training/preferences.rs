//! Learning which edits students write. An edit is right as far as it goes towards the student's own fix.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::cache::digest;
use crate::experiments::{Cues, Leads, Preference, Proposal};
use crate::oracle::sigmoid;
use crate::syntax::{FileId, Kind, Program, apply_edits, changed_terms, parse};

/// Of the wrong edits, one in this many is kept: on the lines that the fix changes, and elsewhere.
const KEEP_ONE_IN: [u64; 2] = [6, 40];
const RIDGE: f64 = 1.5;
const PASSES: usize = 24;
/// A smaller weight is not worth its room in the model.
const LEAST_WEIGHT: f64 = 0.04;

/// An edit that could have been tried.
#[derive(Serialize, Deserialize)]
pub(super) struct Choice {
    cues: Cues,
    /// From 0 to 1.
    rightness: f64,
    /// How many edits it stands for.
    weight: f64,
}

/// The tree as a sequence, so that layout and comments make no difference.
fn tokens(program: &Program) -> Vec<u64> {
    let (mut tokens, mut open) = (Vec::new(), Vec::new());
    for id in program.subtree(program.file(FileId::SCRIPT).root) {
        while open.pop_if(|end| *end <= id).is_some() {
            tokens.push(0);
        }
        let term = &program[id];
        let literal = term.literal.as_ref().map(|literal| format!("{literal:?}"));
        tokens.push(FxBuildHasher.hash_one((term.kind, &term.name, &term.operators, literal, 1)));
        if term.kind == Kind::JoinedStr {
            tokens.extend(program.text(id).chars().filter(|mark| !"'\"".contains(*mark)).map(u64::from));
        }
        open.extend(term.kind.is_compound().then_some(term.end));
    }
    tokens
}

fn distance(old: &[u64], new: &[u64]) -> usize {
    let steps = capture_diff_slices(Algorithm::Myers, old, new);
    let changes = steps.iter().filter(|step| !matches!(step, DiffOp::Equal { .. }));
    changes.map(|step| step.old_range().len() + step.new_range().len()).sum()
}

pub(super) fn choices(leads: Leads, fixed: &Program) -> Vec<Choice> {
    let program = &leads.scene.run.program;
    let (before, after) = (tokens(program), tokens(fixed));
    let whole = distance(&before, &after).max(1);
    let changed = changed_terms(program, fixed).into_iter().filter_map(|term| program.statement_of(term));
    let changed: FxHashSet<_> = changed.collect();
    let rightness = |proposal: &Proposal| {
        let mut edited = Program::default();
        parse(&mut edited, "", &apply_edits(program, FileId::SCRIPT, &proposal.edits)?).ok()?;
        let edited = tokens(&edited);
        let left = Some(distance(&edited, &after)).filter(|&left| left < whole)?;
        (distance(&before, &edited) + left <= whole).then(|| (1.0 - left as f64 / whole as f64).powf(1.5))
    };
    let mut choices = Vec::new();
    leads.each_edit(|proposal, cues| {
        let is_near =
            program.statement_of(proposal.term).is_some_and(|statement| changed.contains(&statement));
        let one_in = KEEP_ONE_IN[usize::from(!is_near)];
        match is_near.then(|| rightness(proposal)).flatten() {
            Some(rightness) => choices.push(Choice { cues: cues(), rightness, weight: 1.0 }),
            None if digest(&proposal.edits).is_multiple_of(one_in) => {
                choices.push(Choice { cues: cues(), rightness: 0.0, weight: one_in as f64 });
            }
            None => {}
        }
    });
    choices
}

/// Logistic regression by coordinate descent, a cue at a time.
pub(super) fn fit<'a>(choices: impl Iterator<Item = &'a Choice>) -> Preference {
    let choices: Vec<_> = choices.collect();
    let (mut places, mut columns) = (FxHashMap::default(), Vec::<(&str, Vec<(u32, f32)>)>::new());
    for (choice, row) in choices.iter().zip(0..) {
        for (name, value) in choice.cues.each() {
            let place = *places.entry(name).or_insert(columns.len());
            columns.extend((place == columns.len()).then(|| (name, Vec::new())));
            columns[place].1.push((row, value as f32));
        }
    }
    let targets: Vec<_> = choices.iter().map(|choice| (choice.rightness, choice.weight)).collect();
    let (mut weights, mut logits) = (vec![0.0; columns.len()], vec![0.0f64; choices.len()]);
    // The commonest cues go first, and the bias gets a head start, so that rare ones explain only what is left.
    columns.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    let order = std::iter::repeat_n(0, 8).chain((0..PASSES).flat_map(|_| 0..columns.len()));
    for place in order.filter(|&place| place < columns.len()) {
        let cells = || columns[place].1.iter().map(|&(row, value)| (row as usize, f64::from(value)));
        let (mut slope, mut curve) = (RIDGE * weights[place], RIDGE);
        for (row, value) in cells() {
            let (chance, (rightness, weight)) = (sigmoid(logits[row]), targets[row]);
            slope += weight * (chance - rightness) * value;
            curve += weight * chance * (1.0 - chance) * value * value;
        }
        let step = (slope / curve).clamp(-1.0, 1.0);
        weights[place] -= step;
        cells().for_each(|(row, value)| logits[row] -= step * value);
    }
    let named = columns.iter().zip(weights).filter(|(_, weight)| weight.abs() >= LEAST_WEIGHT);
    Preference(
        named.map(|((name, _), weight)| (name.to_string(), (weight * 100.0).round() / 100.0)).collect(),
    )
}
