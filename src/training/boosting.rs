//! Gradient-boosted trees that share one unit of blame among a program's terms.
//!
//! The loss is the negative log of the blame that falls on the changed terms, all together. So
//! finding any one of them is enough, as it is for a student.

use fastrand::Rng;

pub(super) use super::growth::Settings;
use super::growth::{Grower, Pull};
use super::lesson::{Grown, Input, Lesson};
use crate::blame::trees::{Node, Trees, descend};

struct Row<'a> {
    cells: &'a [u8],
    score: f32,
    is_changed: bool,
    is_on_changed_line: bool,
}

/// A program while it is being learnt.
struct Contest<'a> {
    rows: Vec<Row<'a>>,
    weight: f32,
}

/// Each tree sees a row with a chance of its pull over this, so mostly the rows still in doubt.
const FULL_PULL: f32 = 0.3;

/// Rows with less weighted blame than this are thinned out every so many rounds.
const NEGLIGIBLE: f32 = 0.005;
const THIN_EVERY: usize = 12;

impl<'a> Contest<'a> {
    fn of(lesson: &Lesson<'a>) -> Self {
        let row = |(place, cells)| Row {
            cells,
            score: lesson.before.map_or(0.0, |before: &[f64]| f64::ln(before[place]) as f32),
            is_changed: lesson.changed[place],
            is_on_changed_line: lesson.on_changed_line[place],
        };
        Self { rows: lesson.table.rows().enumerate().map(row).collect(), weight: lesson.weight as f32 }
    }

    fn shares(&self, shares: &mut Vec<f32>) {
        let greatest = self.rows.iter().map(|row| row.score).fold(f32::MIN, f32::max);
        shares.clear();
        shares.extend(self.rows.iter().map(|row| (row.score - greatest).max(-40.0).exp()));
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }

    /// Drops most negligible rows. Those that stay are raised to stand for the rest.
    fn thin(&mut self, shares: &[f32], random: &mut Rng) {
        let mut chances = shares.iter().map(|share| (self.weight * share / NEGLIGIBLE).clamp(0.5, 1.0));
        self.rows.retain_mut(|row| {
            let chance = chances.next().filter(|_| !row.is_changed).unwrap_or(1.0);
            row.score -= chance.ln();
            random.f32() < chance
        });
    }

    fn pull(&self, shares: &[f32], settings: &Settings, random: &mut Rng, pulls: &mut Vec<Pull<'a>>) {
        let (mut changed, mut on_changed, mut on_lines) = (0.0, 0.0, 0.0);
        for (row, share) in self.rows.iter().zip(shares) {
            changed += f32::from(row.is_changed);
            on_changed += f32::from(row.is_changed) * share;
            on_lines += f32::from(row.is_on_changed_line) * share;
        }
        let together = 1.0 - settings.evenness - settings.line_share;
        for (row, &share) in self.rows.iter().zip(shares) {
            let mut target =
                if row.is_on_changed_line { settings.line_share * share / on_lines } else { 0.0 };
            if row.is_changed {
                target += together * share / on_changed + settings.evenness / changed;
            }
            let (slope, curve) = (share - target, share * (1.0 - share));
            let chance = (self.weight * slope.abs().max(curve) / FULL_PULL).min(1.0);
            if random.f32() < chance {
                let weight = self.weight / chance;
                pulls.push(Pull { cells: row.cells, slope: slope * weight, curve: curve * weight });
            }
        }
    }
}

pub(super) fn fit(lessons: &[Lesson], inputs: &[Input], settings: &Settings, seed: u64) -> Grown {
    let mut random = Rng::with_seed(seed);
    let mut contests: Vec<_> =
        lessons.iter().filter(|lesson| lesson.changed.contains(&true)).map(Contest::of).collect();
    let mut grower = Grower::new(lessons, inputs, settings);
    let (mut trees, mut shares, mut pulls) = (Trees::default(), Vec::new(), Vec::new());
    let mut latest = vec![Node::Leaf(0.0)];
    for round in 1..=settings.rounds {
        pulls.clear();
        for contest in &mut contests {
            for row in &mut contest.rows {
                row.score += descend(&latest, row.cells);
            }
            contest.shares(&mut shares);
            contest.pull(&shares, settings, &mut random, &mut pulls);
            if round % THIN_EVERY == 0 {
                contest.thin(&shares, &mut random);
            }
        }
        latest = grower.grow(&mut pulls, &mut random);
        trees.0.push(latest.clone());
    }
    Grown { trees, gains: grower.gains }
}
