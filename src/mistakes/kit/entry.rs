//! An entry of the catalogue.

use super::found::Found;
use super::node::{Node, reached};
use super::rewrite::Fix;
use super::scene::Scene;
use crate::run::Run;
use crate::syntax::{Edit, Kind};

pub(crate) struct Mistake {
    /// Stable, in kebab case.
    pub(crate) name: &'static str,
    /// Completes "41 students: …".
    pub(crate) summary: &'static str,
    pub(crate) recognise: fn(&Scene) -> Option<Found>,
    /// Every way to make this mistake in a correct program, given a run of it.
    pub(crate) inject: fn(&Run) -> Vec<Vec<Edit>>,
}

/// The entries of each file in a topic's folder.
pub(crate) type Topic = &'static [&'static [Mistake]];

/// The injections that `inject` finds among the nodes of one kind that ran.
pub(crate) fn each<'a>(run: &'a Run, kind: Kind, inject: impl FnMut(Node<'a>) -> Option<Fix>) -> Vec<Fix> {
    reached(run, kind).filter_map(inject).filter(|edits| !edits.is_empty()).collect()
}
