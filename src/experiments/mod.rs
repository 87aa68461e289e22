//! Guarded re-runs with one small edit, and what they show.

mod failure;
mod places;
mod suite;
#[cfg(test)]
mod tests;

pub(crate) use failure::on_run;
pub(crate) use suite::on_tests;

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::sandbox::Scratch;
use crate::syntax::{Edit, Program, TermId, apply_edits};

/// An edited program may run this many times the lines that the original did, and some more.
const BUDGET_FACTOR: u64 = 3;
const SPARE_LINES: u64 = 20_000;
/// The most lines that the unedited program may need.
const LONGEST_ORIGINAL: u64 = 2_000_000;
/// The lines that all of a diagnosis's experiments may run together.
const TOTAL_LINES: u64 = 5_000_000;

/// An edit worth trying, and the term that it would implicate.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Proposal {
    pub(crate) term: TermId,
    pub(crate) edits: Vec<Edit>,
    /// The catalogue entry that proposed it; unset for a mere variation.
    pub(crate) mistake: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// It finished having done the work that failed, or every test passed.
    Cured,
    /// It got past the failure and failed later, or more tests passed.
    Further,
    /// The error went away only because the failing code no longer ran.
    Silenced,
    Unchanged,
    /// It failed sooner or differently at the same place, or fewer tests passed.
    Worse,
    /// It did not compile, ran out of steps, or met a guard.
    Inconclusive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub(crate) proposal: Proposal,
    pub(crate) effect: Effect,
    /// The shares, from 0 to 1, of the failing tests tried that it cured and the passing ones it broke.
    pub(crate) cured: f32,
    pub(crate) broken: f32,
    /// Whether it still printed all that the original printed before it crashed.
    pub(crate) kept_output: bool,
    /// What happened, in words: "it ran to the end and printed 45".
    pub(crate) account: String,
}

/// Hears how many experiments are done, of how many, and may break to cancel the rest.
pub(crate) type Watch<'a> = &'a dyn Fn(usize, usize) -> ControlFlow<()>;

/// For a caller that shows no progress and never cancels.
pub(crate) const UNWATCHED: Watch = &|_, _| ControlFlow::Continue(());

/// What one set of edits did.
#[derive(Clone)]
struct Observation {
    effect: Effect,
    cured: f32,
    broken: f32,
    kept_output: bool,
    account: String,
    /// What it cost, in lines.
    steps: u64,
}

impl Observation {
    fn new(effect: Effect, account: impl Into<String>) -> Self {
        let cured = f32::from(effect == Effect::Cured);
        Self { effect, cured, broken: 0.0, kept_output: false, account: account.into(), steps: 0 }
    }
}

/// Puts each proposal's edited copy to `observe`, until the lines allowed for all are spent.
fn try_each(
    program: &Program,
    scratch: &Scratch,
    proposals: &[Proposal],
    watch: Watch,
    mut observe: impl FnMut(&Scratch, &[Edit]) -> Result<Observation>,
) -> Result<Vec<Experiment>> {
    let (mut experiments, mut spent) = (Vec::new(), 0);
    let mut seen: HashMap<&[Edit], Observation> = HashMap::new();
    for proposal in proposals {
        if watch(experiments.len(), proposals.len()).is_break() {
            return Err(Error::Cancelled("they were cancelled"));
        }
        let untried =
            |why: &str| Observation::new(Effect::Inconclusive, format!("it was not tried, because {why}"));
        let observation = match (seen.get(&proposal.edits[..]), edited(program, scratch, &proposal.edits)) {
            (Some(known), _) => Observation { steps: 0, ..known.clone() },
            (_, None) => untried("its changes overlap"),
            _ if spent > TOTAL_LINES => untried("the program takes too long"),
            (_, Some(copy)) => {
                observe(&copy, &proposal.edits).unwrap_or_else(|error| untried(&error.to_string()))
            }
        };
        seen.insert(&proposal.edits, observation.clone());
        let Observation { effect, cured, broken, kept_output, account, steps } = observation;
        spent += steps;
        experiments.push(Experiment {
            proposal: proposal.clone(),
            effect,
            cured,
            broken,
            kept_output,
            account,
        });
    }
    let _ = watch(experiments.len(), proposals.len());
    Ok(experiments)
}

fn edited(program: &Program, scratch: &Scratch, edits: &[Edit]) -> Option<Scratch> {
    let mut copy = scratch.clone();
    for file in edits.iter().map(|edit| edit.file).collect::<BTreeSet<_>>() {
        copy.put_source(&program.file(file).name, &apply_edits(program, file, edits)?);
    }
    Some(copy)
}

fn budget_after(steps: u64) -> u64 {
    steps * BUDGET_FACTOR + SPARE_LINES
}

fn refused(action: &str) -> Error {
    Error::Unrepeatable(format!("the program tries to {action}, which must not be repeated"))
}
