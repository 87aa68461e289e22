//! The search of the code that ran, for mistakes that raise nothing.
//!
//! No exception says where to look, so an entry looks for its pattern and asks the trace whether that
//! pattern had its usual effect.

use super::found::Found;
use super::node::{Node, reached};
use super::scene::Scene;
use super::seen::Seen;
use crate::language::ExceptionKind::*;
use crate::run::Action;
use crate::syntax::Kind;

/// How many nodes an entry examines, how many executions of each, and how many it reports.
const MOST_NODES: usize = 100;

pub(crate) const MOST_MOMENTS: usize = 200;

const MOST_SIGHTINGS: usize = 4;

/// Input runs out when a loop does not end, which is no crash at a keyboard.
pub(crate) fn has_crashed(scene: &Scene) -> bool {
    !matches!(scene.exception_kind(), None | Some(AssertionError | KeyboardInterrupt | EOFError))
}

/// What `examine` makes of the nodes of these kinds that ran, those nearest the failure first. A
/// sighting counts for less outside the slice, and in a crash, which other entries know better.
pub(crate) fn sightings<'a>(
    scene: &Scene<'a>,
    kinds: &[Kind],
    mut examine: impl FnMut(Node<'a>) -> Option<Found>,
) -> Option<Found> {
    let distance = |node: &Node| scene.slice.terms.get(&node.statement().id).copied();
    let mut candidates: Vec<_> = kinds.iter().flat_map(|&kind| reached(scene.run, kind)).collect();
    candidates.sort_by_key(|node| distance(node).unwrap_or(u32::MAX));
    let weighed = candidates.into_iter().take(MOST_NODES).filter_map(|node| {
        let weight = match (has_crashed(scene), distance(&node)) {
            (false, Some(_)) => 1.0,
            (false, None) => 0.8,
            (true, Some(_)) => 0.5,
            (true, None) => return None,
        };
        let mut found = examine(node)?;
        for finding in &mut found.findings {
            finding.strength *= weight;
            finding.is_plain_fact &= !has_crashed(scene);
        }
        Some(found)
    });
    weighed.take(MOST_SIGHTINGS).collect()
}

/// The times that a node gave a value, the latest first.
pub(crate) fn moments(node: Node) -> impl Iterator<Item = Seen> {
    node.events().rev().filter(|event| event.action == Action::Evaluated).take(MOST_MOMENTS)
}

/// The operands that an operation or comparison had, the latest first.
pub(crate) fn operands(node: Node) -> impl Iterator<Item = (Seen, Seen)> {
    moments(node).filter_map(Seen::sides).map(|(left, _, right)| (left, right))
}

/// How often a loop turned, or a branch was taken.
pub(crate) fn taken(node: Node) -> u64 {
    node.run.recording.profiles.get(node.id.index()).map_or(0, |profile| profile.taken)
}
