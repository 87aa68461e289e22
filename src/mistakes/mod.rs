//! The catalogue of beginner mistakes, a file for each family.
//!
//! An entry owns all that is known about one kind of error. What it recognises is evidence for the
//! model, never a rule that overrides the ranking.

mod crashes;
mod difference;
mod first_week;
mod found;
mod labels;
mod logic;
mod node;
mod rewrite;
mod scope;
mod seen;
#[cfg(test)]
mod testing;
mod variations;
mod words;

/// What a family's file needs.
mod prelude {
    pub(super) use super::found::Found;
    pub(super) use super::node::{Node, nodes, reached};
    pub(super) use super::rewrite::{Fix, both};
    pub(super) use super::scope::class_named;
    pub(super) use super::seen::Seen;
    pub(super) use super::words::{counted, one};
    pub(super) use super::{Mistake, Scene, each};
    pub(super) use crate::run::Run;
    pub(super) use crate::run::{Action, Reason, ValueKind};
    pub(super) use crate::syntax::{Context, Kind, Operator, Role};
}

pub(crate) use first_week::{Explained, explain_without_blame};
pub(crate) use variations::variations;

use serde::{Deserialize, Serialize};

use self::found::Found;
use self::node::{Node, reached};
use self::rewrite::Fix;
use crate::run::{EventId, Run};
use crate::slice::Slice;
use crate::syntax::{Edit, Kind, TermId};

/// A failed run, as the catalogue and the features see it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) run: &'a Run,
    /// The crash, the failed assertion or the first wrong piece of output.
    pub(crate) start: Option<EventId>,
    pub(crate) slice: &'a Slice,
    /// For a test that compares text: what was expected, then what came.
    pub(crate) mismatch: Option<(&'a str, &'a str)>,
}

pub(crate) struct Mistake {
    /// Stable, in kebab case.
    pub(crate) name: &'static str,
    /// Completes "41 students: …".
    pub(crate) summary: &'static str,
    recognise: fn(&Scene) -> Option<Found>,
    /// Every way to make this mistake in a correct program, given a run of it.
    pub(crate) inject: fn(&Run) -> Vec<Vec<Edit>>,
}

/// A mistake seen at one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The entry's name, which [`recognise`] fills in.
    pub(crate) mistake: String,
    /// The term that the fix would change, as the tree diff labels it.
    pub(crate) term: TermId,
    /// From 0 to 1: how sure the entry is that this is the mistake, and this the place to mend it.
    pub(crate) strength: f32,
    /// Other ways to mend it, best first, each a set of edits.
    pub(crate) fixes: Vec<Vec<Edit>>,
    /// What the trace shows, in the student's names and values, without giving the answer away.
    pub(crate) observation: String,
    pub(crate) question: String,
    /// The idea that answers the question.
    pub(crate) explanation: String,
}

pub(crate) fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    crashes::FAMILIES.iter().chain(logic::FAMILIES).copied().flatten()
}

/// All findings, strongest first, none in a test file.
pub(crate) fn recognise(scene: &Scene) -> Vec<Finding> {
    let mut findings = sightings(scene);
    labels::align(&scene.run.program, &mut findings);
    findings
}

/// The findings as the entries place them.
fn sightings(scene: &Scene) -> Vec<Finding> {
    let mut findings = Vec::new();
    for mistake in catalogue() {
        let found = (mistake.recognise)(scene).unwrap_or_default().findings;
        findings.extend(found.into_iter().map(|finding| Finding { mistake: mistake.name.into(), ..finding }));
    }
    findings.retain(|finding| !scene.run.program.file_of(finding.term).is_test);
    findings.sort_by(|first, second| second.strength.total_cmp(&first.strength));
    findings
}

/// The injections that `inject` finds among the nodes of one kind that ran.
fn each<'a>(run: &'a Run, kind: Kind, inject: impl FnMut(Node<'a>) -> Option<Fix>) -> Vec<Fix> {
    reached(run, kind).filter_map(inject).filter(|edits| !edits.is_empty()).collect()
}
