//! Which of a suspect's executions to speak of. In a loop, the last is seldom the one that went wrong.

use crate::blame::Evidence;
use crate::mistakes::Finding;
use crate::mistakes::kit::prelude::*;
use crate::run::EventId;
use crate::slice::Trail;
use crate::syntax::{Edit, TermId};

pub(super) fn telling<'a>(
    evidence: &Evidence,
    term: TermId,
    finding: Option<&Finding>,
    fixes: impl Iterator<Item = &'a Vec<Edit>>,
) -> Option<EventId> {
    let (scene, node) = (&evidence.scene, evidence.scene.node(term));
    // A literal has no executions of its own.
    let told = std::iter::once(node).chain(node.ancestors()).find(|it| it.events().next().is_some());
    let event = (told.and_then(|told| at_turning_point(evidence, told)))
        .or_else(|| on_the_boundary(node, fixes))
        .or_else(|| at_first_wrong_text(scene, told?))
        .or_else(|| last_to_change_text(node))
        .or_else(|| Trail::new(scene.run).nearest(scene.start, term))?;
    Some(finding.and_then(|it| told_of(scene.event(event), it)).unwrap_or(event))
}

/// In the turn on which the best edit first makes a difference.
fn at_turning_point(evidence: &Evidence, node: Node) -> Option<EventId> {
    let turning = evidence.scene.event(evidence.experiments?.first()?.turning_point?);
    let decider = turning.node();
    (node.loops().next() == decider.loops().next() && node.scope() == decider.scope()).then_some(())?;
    let same_turn = node.events().filter(|it| (it.call, it.turn) == (turning.call, turning.turn));
    same_turn.min_by_key(|it| it.id.0.abs_diff(turning.id.0)).map(|it| it.id)
}

/// In the turn whose item stands where the answer first goes wrong, or should have stood there.
fn at_first_wrong_text(scene: &Scene, node: Node) -> Option<EventId> {
    let (expected, actual) = scene.mismatch?;
    let (agreed, _) = expected.char_indices().zip(actual.chars()).find(|((_, wanted), got)| wanted != got)?.0;
    // A loop that prints as it goes has shown its own turn already.
    let start = scene.event(scene.start?).node();
    let repeat = node.loops().next().filter(|repeat| !repeat.contains(start))?;
    let rest = &if actual.len() > expected.len() { actual } else { expected }[agreed..];
    let is_there = |item: &str| !item.is_empty() && rest.starts_with(item);
    let turn = repeat.events().find(|it| it.action == Action::Turned && it.string().is_some_and(is_there))?;
    node.events().find(|it| it.id > turn.id && (it.call, it.turn) == (turn.call, turn.turn)).map(|it| it.id)
}

/// Of a text's method that ran often, and at last changed nothing.
fn last_to_change_text(node: Node) -> Option<EventId> {
    let call = node.call().unwrap_or(node);
    let receiver = call.receiver()?;
    let changes = |seen: &Seen| {
        let (before, after) = (seen.part(receiver).and_then(Seen::string), seen.string());
        before.zip(after).is_some_and(|(before, after)| before != after)
    };
    call.latest().filter(|last| last.string().is_some() && !changes(last))?;
    let change = call.events().rfind(changes)?;
    node.events().rfind(|it| it.id <= change.id).map(|it| it.id)
}

/// The execution whose value a finding quotes, if it is another than `nearest`.
fn told_of(nearest: Seen, finding: &Finding) -> Option<EventId> {
    let is_quoted = |seen: &Seen| seen.string().is_some() && finding.observation.contains(seen.shown());
    nearest.node().events().find(is_quoted).filter(|_| !is_quoted(&nearest)).map(|seen| seen.id)
}

/// Of a comparison whose boundary is in doubt, only the execution with equal sides tells.
fn on_the_boundary<'a>(node: Node, mut fixes: impl Iterator<Item = &'a Vec<Edit>>) -> Option<EventId> {
    let is_level = |seen: &Seen| seen.sides().is_some_and(|(left, _, right)| left.shown() == right.shown());
    let moves_it = |edit: &Edit| {
        let old = &node.run.program.file(edit.file).text[edit.bytes.clone()];
        node.bytes.contains(&edit.bytes.start) && old.replace('=', "") == edit.text.replace('=', "")
    };
    fixes.find(|fix| fix.first().is_some_and(moves_it)).and(node.events().find(is_level)).map(|seen| seen.id)
}
