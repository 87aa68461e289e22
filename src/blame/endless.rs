//! Suspects for a run that was stopped. There is no corpus of these, so here alone rules give the order:
//! the loop, and what its condition depends on that never changed or moved the wrong way.

use super::{Evidence, Ranked};
use crate::mistakes::Scene;
use crate::run::{Action, Ending, Value, ValueKind};
use crate::syntax::{Context, Kind, Program, Role, TermId};

/// The weights of the rules. A finding of the catalogue counts for its own strength.
const CURE: f64 = 0.8;
const LOOP: f64 = 0.65;
const UPDATE: f64 = 0.45;
const EXIT_TEST: f64 = 0.4;
const STUCK_NAME: f64 = 0.3;
const NEARBY: f64 = 0.15;
/// What is left for a cause that no rule points at.
const ELSEWHERE: f64 = 0.3;

/// What became of a variable that the loop's way out depends on.
pub(crate) struct Drift<'a> {
    pub(crate) name: TermId,
    pub(crate) first: &'a Value,
    pub(crate) last: &'a Value,
    /// Whether it had the same value on the last turns.
    pub(crate) is_stuck: bool,
}

/// The loop that was still turning.
pub(crate) fn running_loop(scene: &Scene) -> Option<TermId> {
    let stop = &scene.run.recording[scene.start?];
    (stop.action == Action::Stopped && scene.run.program[stop.term].kind.is_loop()).then_some(stop.term)
}

/// The loop's own condition or iterable, then the tests that guard its exits.
fn ways_out(program: &Program, repeat: TermId) -> Vec<TermId> {
    let exits = program.subtree(repeat).filter(|&id| program.is_exit_of(repeat, id));
    let guards = exits.flat_map(|exit| program.ancestors(exit).take_while(|&outer| outer > repeat));
    let tests = [repeat].into_iter().chain(guards).filter_map(|holder| program.child(holder, Role::Test));
    let mut ways: Vec<_> = program.child(repeat, Role::Iter).into_iter().chain(tests).collect();
    ways.sort_unstable();
    ways.dedup();
    ways
}

pub(crate) fn drifts<'a>(scene: &Scene<'a>, repeat: TermId) -> Vec<Drift<'a>> {
    const LAST_TURNS: usize = 8;
    let (program, recording) = (&scene.run.program, &scene.run.recording);
    let mut drifts: Vec<Drift> = Vec::new();
    for name in ways_out(program, repeat).into_iter().flat_map(|way| program.subtree(way)) {
        let is_new = drifts.iter().all(|known| program[known.name].name() != program[name].name());
        let events = recording.profile(name).events.iter().map(|&id| &recording[id]);
        // Earlier calls of its function ended, and had values of their own.
        let call = events.clone().next_back().map(|last| last.call);
        let events = events.filter(|event| Some(event.call) == call);
        let mut values =
            events.filter(|event| event.action == Action::Evaluated).filter_map(|event| event.value.as_ref());
        let (Some(first), Some(last)) = (values.next(), values.next_back()) else { continue };
        let is_data = !matches!(last.kind, ValueKind::Function | ValueKind::Class | ValueKind::Module);
        // An old run has no pictures of containers, so nothing can be said of them.
        let is_pictured = last.object.is_none() || last.length.is_some();
        if program[name].kind == Kind::Name && is_new && is_data && is_pictured {
            let is_stuck = values.rev().take(LAST_TURNS).all(|value| value.text == last.text);
            drifts.push(Drift { name, first, last, is_stuck });
        }
    }
    drifts
}

/// A test that hangs is ranked with the other tests' evidence instead.
pub(crate) fn applies(evidence: &Evidence) -> bool {
    evidence.scene.run.ending == Ending::Stopped && evidence.tests.is_none()
}

pub(crate) fn rank(evidence: &Evidence) -> Vec<Ranked> {
    let (scene, program) = (&evidence.scene, &evidence.scene.run.program);
    let mut weighted: Vec<_> =
        evidence.findings.iter().map(|finding| (finding.term, f64::from(finding.strength))).collect();
    weighted.extend(evidence.believed().map(|tried| (tried.proposal.term, CURE + tried.belief / 2.0)));
    if let Some(repeat) = running_loop(scene) {
        weighted.extend(around_loop(scene, repeat));
    }
    let statements = scene.slice.terms.iter().filter(|(term, _)| program[**term].kind.is_statement());
    weighted.extend(statements.map(|(&term, &distance)| (term, NEARBY / f64::from(distance + 1).sqrt())));
    weighted.retain(|&(term, _)| !program.file_of(term).is_test);
    weighted.sort_by(|first, second| second.1.total_cmp(&first.1).then(first.0.cmp(&second.0)));

    let mut chosen: Vec<(TermId, f64)> = Vec::new();
    for (term, weight) in weighted {
        let line = |term: TermId| (program[term].span.file, program[term].span.line);
        if chosen.len() < 10 && chosen.iter().all(|&(other, _)| line(other) != line(term)) {
            chosen.push((term, weight.powi(2)));
        }
    }
    let total = chosen.iter().map(|&(_, weight)| weight).sum::<f64>() + ELSEWHERE;
    chosen.into_iter().map(|(term, weight)| Ranked { term, probability: weight / total }).collect()
}

fn around_loop(scene: &Scene, repeat: TermId) -> Vec<(TermId, f64)> {
    let program = &scene.run.program;
    let ways = ways_out(program, repeat);
    let head = ways
        .first()
        .copied()
        .filter(|&way| program[way].parent == Some(repeat) && program[way].kind != Kind::Constant);
    let mut weighted = vec![(head.unwrap_or(repeat), LOOP)];
    weighted
        .extend(ways.iter().filter(|&&way| program[way].parent != Some(repeat)).map(|&way| (way, EXIT_TEST)));
    for drift in drifts(scene, repeat) {
        let is_update = |&id: &TermId| {
            let node = &program[id];
            node.kind == Kind::Name && node.context == Context::Store && node.name == program[drift.name].name
        };
        for update in program.subtree(repeat).filter(is_update) {
            // An update that keeps running without ending the loop is likelier wrong than one that is rare.
            let share = scene.run.recording.profile(update).count as f64
                / scene.run.recording.profile(repeat).taken.max(1) as f64;
            weighted.extend(
                program.statement_of(update).map(|statement| (statement, UPDATE + share.min(1.0) / 10.0)),
            );
        }
        let origin = scene
            .run
            .recording
            .profile(drift.name)
            .events
            .last()
            .map(|&last| scene.run.recording.origin(last));
        let origin = origin.and_then(|origin| program.term_of(scene.run.recording[origin].term));
        weighted.extend(origin.filter(|_| drift.is_stuck).map(|origin| (origin, STUCK_NAME)));
    }
    weighted
}
