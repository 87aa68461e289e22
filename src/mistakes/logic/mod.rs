//! Mistakes that raise nothing: the program gives a wrong answer, or never ends.
//!
//! No exception says where to look, so each entry searches the code that ran for its pattern and
//! asks the trace whether that pattern had its usual effect.

mod accumulators;
mod answers;
mod arithmetic;
mod branches;
mod comparisons;
mod endless;
mod repetition;
mod sharing;
mod swallowed;

use super::difference::Difference;
use super::prelude::*;
use crate::run::Ending;

pub(super) const FAMILIES: &[&[Mistake]] = &[
    accumulators::ENTRIES,
    answers::ENTRIES,
    arithmetic::ENTRIES,
    branches::ENTRIES,
    comparisons::ENTRIES,
    endless::ENTRIES,
    repetition::ENTRIES,
    sharing::ENTRIES,
    swallowed::ENTRIES,
];

/// How many nodes an entry examines, how many executions of each, and how many it reports.
const MOST_NODES: usize = 100;
const MOST_MOMENTS: usize = 200;
const MOST_SIGHTINGS: usize = 4;

/// What `examine` makes of the nodes of these kinds that ran, those nearest the failure first. A
/// sighting counts for less outside the slice, and in a crash, which other families know better.
fn sightings<'a>(
    scene: &Scene<'a>,
    kinds: &[Kind],
    mut examine: impl FnMut(Node<'a>) -> Option<Found>,
) -> Option<Found> {
    let distance = |node: &Node| scene.slice.terms.get(&node.statement().id).copied();
    let has_crashed = !matches!(scene.exception_kind(), None | Some(AssertionError | KeyboardInterrupt));
    let mut candidates: Vec<_> = kinds.iter().flat_map(|&kind| reached(scene.run, kind)).collect();
    candidates.sort_by_key(|node| distance(node).unwrap_or(u32::MAX));
    let weighed = candidates.into_iter().take(MOST_NODES).filter_map(|node| {
        let weight = match (has_crashed, distance(&node)) {
            (false, Some(_)) => 1.0,
            (false, None) => 0.8,
            (true, Some(_)) => 0.5,
            (true, None) => return None,
        };
        let mut found = examine(node)?;
        found.findings.iter_mut().for_each(|finding| finding.strength *= weight);
        Some(found)
    });
    weighed.take(MOST_SIGHTINGS).collect()
}

/// The times that a node gave a value, the latest first.
fn moments(node: Node) -> impl Iterator<Item = Seen> {
    node.events().rev().filter(|event| event.action == Action::Evaluated).take(MOST_MOMENTS)
}

/// The operands that an operation or comparison had, the latest first.
fn operands(node: Node) -> impl Iterator<Item = (Seen, Seen)> {
    moments(node).filter_map(Seen::sides).map(|(left, _, right)| (left, right))
}

/// How often a loop turned, or a branch was taken.
fn taken(node: Node) -> u64 {
    node.run.recording.profiles.get(node.id.index()).map_or(0, |profile| profile.taken)
}

fn was_stopped(scene: &Scene) -> bool {
    scene.run.ending == Ending::Stopped
}

fn is_read(node: Node, name: &str) -> bool {
    node.is_name(name) && node.context == Context::Load
}

/// Whether the rest of a statement's function or module uses a variable.
fn is_read_after(statement: Node, name: &str) -> bool {
    statement.scope().subtree().any(|node| node.id >= statement.end && is_read(node, name))
}

/// The target, operator and amount of `x += y` or `x = x + y`.
fn update_of(statement: Node) -> Option<(Node, Operator, Node)> {
    if statement.is(Kind::AugAssign) {
        return statement.sides();
    }
    let (target, value) = statement.assignment()?;
    match value.of_kind(Kind::BinOp)?.sides()? {
        (left, operator, right) if left.reads_like(target) => Some((target, operator, right)),
        (left, operator, right) if right.reads_like(target) => Some((target, operator, left)),
        _ => None,
    }
}

/// Whether a node adds to what a variable already holds.
fn builds_on(node: Node, name: &str) -> bool {
    let grows =
        node.calls(&["append", "add", "extend"]) && node.receiver().is_some_and(|it| it.is_name(name));
    grows || update_of(node).is_some_and(|(target, ..)| target.is_name(name))
}

/// The variable that a statement such as `total = 0` or `names = []` starts off.
fn started_by(statement: Node<'_>) -> Option<&str> {
    let (target, value) = statement.assignment()?;
    let is_empty = matches!(value.kind, Kind::List | Kind::Dict) && value.children.is_empty();
    let is_blank = is_empty || matches!(value.integer(), Some(0 | 1)) || value.string() == Some("");
    (target.is(Kind::Name) && is_blank).then(|| target.name())
}

/// The last assignment to a variable that is written above a statement in its scope.
fn assignment_above<'a>(statement: Node<'a>, name: &str) -> Option<Node<'a>> {
    let assigns = |node: &Node| node.assignment().is_some_and(|(target, _)| target.is_name(name));
    let scope = statement.scope();
    scope.subtree().rfind(|node| node.id < statement.id && assigns(node) && node.scope() == scope)
}

/// The injections among the nodes of several kinds.
fn each_of<'a>(run: &'a Run, kinds: &[Kind], inject: impl Fn(Node<'a>) -> Option<Fix>) -> Vec<Fix> {
    kinds.iter().flat_map(|&kind| each(run, kind, &inject)).collect()
}

const LOOPS: &[Kind] = &[Kind::For, Kind::While];
const UPDATES: &[Kind] = &[Kind::Assign, Kind::AugAssign];
