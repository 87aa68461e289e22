//! What each term did in the failing run: how often it ran, and what values it had.

use super::Facts;
use super::sheet::{Sheet, View::*, code, count, nearness};
use crate::run::{Action, Event, Reason, Recording, Value, ValueKind};
use crate::syntax::{Kind, Role, TermId};

/// How many of a term's first events, and of its last, stand for them all.
const SAMPLE: usize = 12;

pub(super) fn sampled_events(recording: &Recording, term: TermId) -> impl DoubleEndedIterator<Item = &Event> {
    let events = recording.profiles.get(term.index()).map_or(&[][..], |profile| &profile.events);
    let (first, rest) = events.split_at(events.len().min(SAMPLE));
    first.iter().chain(&rest[rest.len().saturating_sub(SAMPLE)..]).map(|&id| &recording[id])
}

pub(super) fn sampled(recording: &Recording, term: TermId) -> impl DoubleEndedIterator<Item = &Value> {
    let events = sampled_events(recording, term).filter(|event| event.action != Action::Mutated);
    events.filter_map(|event| event.value.as_ref())
}

pub(super) fn kind_code(value: Option<&Value>) -> u8 {
    value.map_or(0, |value| value.kind as u8 + 1)
}

pub(super) fn item_code(value: Option<&Value>) -> u8 {
    let item = value.and_then(|value| value.item_type.as_deref());
    item.map_or(0, |item| 1 + code(&["int", "float", "str", "list", "tuple", "dict", "NoneType"], item))
}

/// The traits of a value that make it likely to offend: zero, empty, or a number held as text.
pub(super) fn trait_code(value: Option<&Value>) -> u8 {
    let Some(value) = value else { return 0 };
    let text = value.string.as_deref().unwrap_or_default();
    let traits = [
        value.number == Some(0.0),
        value.number == Some(1.0),
        value.number.is_some_and(|number| number < 0.0),
        value.number.is_some_and(|number| number.fract() != 0.0),
        value.number.is_some(),
        value.length == Some(0),
        text.trim().parse::<i64>().is_ok(),
        text.trim().parse::<f64>().is_ok(),
        text.trim() != text,
        text.contains([' ', ',']),
        value.length == Some(1),
    ];
    traits.iter().position(|&holds| holds).map_or(1, |index| index as u8 + 2)
}

/// Whether a comparison ever met two equal numbers, where `<` and `<=` part ways.
pub(super) fn met_boundary(recording: &Recording, term: TermId) -> bool {
    sampled_events(recording, term).any(|event| {
        let numbers: Vec<_> =
            event.linked(Reason::Operand).filter_map(|id| recording[id].value.as_ref()?.number).collect();
        numbers.windows(2).any(|pair| pair[0] == pair[1])
    })
}

/// Which ways a condition went: bit 0 for true, bit 1 for false.
pub(super) fn outcomes(recording: &Recording, term: TermId) -> u8 {
    let truths = sampled(recording, term).filter(|value| value.kind == ValueKind::Bool);
    truths.fold(0, |seen, value| seen | if value.number == Some(0.0) { 2 } else { 1 })
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let Facts { program, recording, .. } = *facts;
    let last = |id| sampled(recording, id).next_back();
    let statement_runs = |id| program.statement_of(id).map_or(0, |statement| facts.times_run(statement));
    sheet.amount("times run", &[Statement, Next, Failure], |id| count(facts.times_run(id)));
    sheet
        .amount("skipped within its statement", &[], |id| statement_runs(id) > 0 && facts.times_run(id) == 0);
    sheet.category("last type", &[Parent], |id| kind_code(last(id)));
    sheet.category("item type", &[FirstChild], |id| item_code(last(id)));
    sheet.category("value trait", &[FirstChild, SecondChild], |id| trait_code(last(id)));
    sheet.amount("value never changed", &[Parent], |id| {
        let mut texts = sampled(recording, id).map(|value| &value.text);
        facts.times_run(id) > 1 && texts.next().is_some_and(|first| texts.all(|text| text == first))
    });
    sheet.category("outcomes", &[Parent, Statement, Enclosing], |id| outcomes(recording, id));
    sheet.amount("turns or times taken", &[Statement, Enclosing], |id| {
        recording.profiles.get(id.index()).map_or(0, |profile| count(profile.taken))
    });
    sheet.amount("met its boundary", &[Parent], |id| {
        program[id].kind == Kind::Compare && met_boundary(recording, id)
    });
    sheet.amount("mixes types", &[Parent, Around], |id| mixes_types(facts, id));
    sheet.amount("result thrown away", &[Around], |id| {
        program[id].parent.is_some_and(|parent| program[parent].kind == Kind::Expr)
            && last(id).is_some_and(|value| value.kind != ValueKind::None)
    });
    sheet.amount("None used", &[Parent, Around], |id| {
        program[id].kind == Kind::Call
            && program[id].parent.is_some_and(|parent| program[parent].kind != Kind::Expr)
            && last(id).is_some_and(|value| value.kind == ValueKind::None)
    });
    sheet.amount("function not called", &[Around], |id| {
        program[id].kind.is_expression()
            && !matches!(program[id].role, Role::Func | Role::Bases | Role::Type)
            && last(id).is_some_and(|value| matches!(value.kind, ValueKind::Function | ValueKind::Class))
    });
    sheet.amount("changed an object", &[Around], |id| {
        sampled_events(recording, id).any(|event| event.action == Action::Mutated)
    });
    describe_timing(facts, sheet);
}

/// Whether an operator met a number and something that is not one.
fn mixes_types(facts: &Facts, term: TermId) -> bool {
    let operands = facts.program[term].children.iter();
    let mut numeric =
        operands.filter_map(|&id| Some(sampled(facts.recording, id).next_back()?.number.is_some()));
    matches!(facts.program[term].kind, Kind::Compare | Kind::BinOp)
        && numeric.next().is_some_and(|first| numeric.any(|other| other != first))
}

/// How many different statements ran between each term's statement and the failure.
fn describe_timing(facts: &Facts, sheet: &mut Sheet) {
    let Facts { program, recording, .. } = *facts;
    let end = facts.start.map_or(recording.events.len(), |start| start.0 as usize + 1);
    let mut latest: Vec<_> = (program.ids().zip(&recording.profiles))
        .filter_map(|(id, profile)| {
            let before = profile.events.partition_point(|event| (event.0 as usize) < end);
            Some((*profile.events[..before].last()?, program.statement_of(id)?))
        })
        .filter(|&(_, statement)| !program.file_of(statement).is_test)
        .collect();
    latest.sort_unstable();
    let mut recency = super::sheet::PerTerm::<u8>::new(program);
    let mut seen = 0;
    for &(_, statement) in latest.iter().rev() {
        if recency[statement] == 0 {
            recency[statement] = nearness(seen);
            seen += 1;
        }
    }
    sheet.amount("ran recently", &[Enclosing, Previous, Next], |id| {
        program.statement_of(id).map_or(0, |statement| recency[statement])
    });
}
