//! How the failure depends on each term: by which links, how closely, and through which operand.

use std::collections::VecDeque;

use super::sheet::{PerTerm, Sheet, View, View::*, count, nearness};
use super::{Facts, failure};
use crate::run::{EventId, Reason, Recording};
use crate::slice::Slice;
use crate::syntax::Program;

/// How far back a walk goes, in events, so that a long run costs little.
const MOST_EVENTS: usize = 4000;

pub(super) fn is_data(reason: Reason) -> bool {
    matches!(reason, Reason::Copy | Reason::Operand | Reason::Contents | Reason::Element)
}

/// Each term's nearness to `starts` over the links that `cost` gives a length of 0 or 1.
pub(super) fn reach(
    program: &Program,
    recording: &Recording,
    starts: &[EventId],
    cost: impl Fn(EventId, EventId, Reason) -> Option<bool>,
) -> PerTerm<u8> {
    let mut near = PerTerm::<u8>::new(program);
    let mut seen = rustc_hash::FxHashSet::default();
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0u32)).collect();
    while let Some((id, distance)) = queue.pop_front().filter(|_| seen.len() < MOST_EVENTS) {
        if !seen.insert(id) {
            continue;
        }
        near.raise(program, recording[id].term, nearness(distance));
        for link in &recording[id].links {
            match cost(id, link.to, link.reason) {
                Some(true) => queue.push_back((link.to, distance + 1)),
                Some(false) => queue.push_front((link.to, distance)),
                None => {}
            }
        }
    }
    near
}

/// Nearness in computations: copying a value costs nothing.
pub(super) fn computations(program: &Program, recording: &Recording, starts: &[EventId]) -> PerTerm<u8> {
    reach(program, recording, starts, |_, _, reason| is_data(reason).then_some(reason != Reason::Copy))
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    describe_distances(facts, sheet);
    describe_links(facts, sheet);
    let operands = failure::operands(facts);
    let first = ["copies first operand", "made first operand", "feeds first operand"];
    let last = ["copies last operand", "made last operand", "feeds last operand"];
    let offender = ["copies the offender", "made the offender", "feeds the offender"];
    describe_operand(facts, sheet, operands.first().copied(), first);
    describe_operand(facts, sheet, operands.last().copied(), last);
    describe_operand(facts, sheet, failure::offender(facts), offender);
}

fn describe_distances(facts: &Facts, sheet: &mut Sheet) {
    let Facts { program, recording, slice, .. } = *facts;
    let starts = facts.start.as_slice();
    sheet.amount("slice nearness", &[Parent, Statement, Enclosing, Rank], |id| {
        slice.terms.get(&id).map_or(0, |&distance| nearness(distance))
    });
    sheet.overall("slice size", count(slice.terms.len()));
    sheet.amounts(
        "data nearness",
        &[Parent, Within, Around, Rank],
        &computations(program, recording, starts),
    );

    let statement = |id: EventId| program.statement_of(recording[id].term);
    let statements = |from, to, _| Some(statement(from) != statement(to));
    sheet.amounts("statements away", &[Around], &reach(program, recording, starts, statements));
    let data_statements = |from, to, reason| is_data(reason).then(|| statement(from) != statement(to));
    sheet.amounts("statements away by data", &[Around], &reach(program, recording, starts, data_statements));
    let decisions = |_, _, reason| Some(!is_data(reason));
    sheet.amounts("decisions away", &[Around], &reach(program, recording, starts, decisions));

    let mut times = PerTerm::<u32>::new(program);
    for &(event, _) in &slice.events {
        times[recording[event].term] += 1;
    }
    sheet.amount("times in slice", &[], |id| count(times[id]));
}

/// The terms that each special kind of link leads to.
fn describe_links(facts: &Facts, sheet: &mut Sheet) {
    const VIEWS: &[View] = &[Around];
    for (name, reason) in [
        ("controls the slice", Reason::Control),
        ("skipped an update", Reason::Skipped),
        ("defined what was used", Reason::Definition),
        ("near miss", Reason::NearMiss),
        ("filled a container", Reason::Contents),
        ("became an element", Reason::Element),
    ] {
        sheet.amounts(name, VIEWS, &linked_by(facts.program, facts.recording, facts.slice, reason));
    }
}

fn linked_by(program: &Program, recording: &Recording, slice: &Slice, reason: Reason) -> PerTerm<u8> {
    let mut near = PerTerm::<u8>::new(program);
    for &(event, distance) in slice.events.iter().take(MOST_EVENTS) {
        for target in recording[event].linked(reason) {
            near.raise(program, recording[target].term, nearness(distance));
        }
    }
    near
}

fn describe_operand(facts: &Facts, sheet: &mut Sheet, operand: Option<EventId>, names: [&'static str; 3]) {
    let Facts { program, recording, .. } = *facts;
    let (mut copies, mut maker) = (PerTerm::<u8>::new(program), PerTerm::<u8>::new(program));
    if let Some(operand) = operand {
        let mut steps = 0;
        for event in recording.copies(operand) {
            copies.raise(program, recording[event].term, nearness(steps));
            steps += 1;
        }
        maker.raise(program, recording[recording.origin(operand)].term, count(steps));
    }
    sheet.amounts(names[0], &[Within, Around], &copies);
    sheet.amounts(names[1], &[Parent, Within, Around], &maker);
    sheet.amounts(names[2], &[Around], &computations(program, recording, operand.as_slice()));
}
