//! The failure itself: its message and operands, and where each term lies relative to it.

use super::Facts;
use super::sheet::{PerTerm, Sheet, View::*, count, nearness, outwards, scopes};
use super::values::{self, item_code, kind_code, trait_code};
use super::vocabulary::{MESSAGE_SHAPES, row_of};
use crate::run::{Action, EventId, Reason, Value, ValueKind};
use crate::syntax::{Kind, Role, TermId};

/// The values that the failing term worked on. A wrong piece of output is its own operand.
pub(super) fn operands(facts: &Facts) -> Vec<EventId> {
    let Some(start) = facts.start else { return Vec::new() };
    let event = &facts.recording[start];
    if !matches!(event.action, Action::Raised | Action::Stopped) {
        return vec![start];
    }
    let mut operands: Vec<_> = event.linked(Reason::Operand).collect();
    let is_callee = |&id: &EventId| {
        let value = facts.recording[id].value.as_ref();
        value.is_none_or(|value| matches!(value.kind, ValueKind::Function | ValueKind::Class))
    };
    if facts.program[event.term].kind == Kind::Call && operands.len() > 1 && is_callee(&operands[0]) {
        operands.remove(0);
    }
    operands
}

/// Where the message first has `word` as a whole word.
pub(super) fn mention(message: &str, word: &str) -> Option<usize> {
    let is_apart = |neighbour: Option<char>| neighbour.is_none_or(|c| !c.is_alphanumeric() && c != '_');
    let mut places = message.match_indices(word).map(|(place, _)| place).filter(|_| !word.is_empty());
    places.find(|&place| {
        is_apart(message[..place].chars().next_back())
            && is_apart(message[place + word.len()..].chars().next())
    })
}

/// The operand that the message complains of: by its value, else by the type named last.
pub(super) fn offender(facts: &Facts) -> Option<EventId> {
    let message = facts.message();
    operands(facts).into_iter().max_by_key(|&id| {
        let value = facts.recording[id].value.as_ref()?;
        let is_quoted = message.ends_with(&value.text);
        Some((value.kind == ValueKind::None, is_quoted, mention(message, &value.type_name)))
    })
}

/// The name that the message is about: a missing variable or attribute, or a function.
pub(super) fn named<'a>(facts: &Facts<'a>) -> &'a str {
    let message = facts.message().split(". Did you mean").next().unwrap_or_default();
    match message.split_once("()") {
        Some((function, _)) => function.rsplit(['.', ' ']).next(),
        None => message.rsplit('\'').nth(1),
    }
    .unwrap_or_default()
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    describe_operands(facts, sheet);
    describe_mentions(facts, sheet);
    describe_position(facts, sheet);
}

fn describe_operands(facts: &Facts, sheet: &mut Sheet) {
    let Facts { program, recording, .. } = *facts;
    let operands = operands(facts);
    let value = |id: Option<&EventId>| recording[*id?].value.as_ref();
    let origin_kind = |id: Option<&EventId>| {
        id.map_or(0, |&id| program[recording[recording.origin(id)].term].kind as u8 + 1)
    };
    let (first, last) = (value(operands.first()), value(operands.last()));
    sheet.overall_category("message shape", row_of(MESSAGE_SHAPES, |piece| facts.message().contains(piece)));
    sheet.overall_category("failing kind", facts.failure.map_or(0, |id| program[id].kind as u8 + 1));
    sheet.overall("operands", count(operands.len()));
    sheet.overall_category("first operand's type", kind_code(first));
    sheet.overall_category("last operand's type", kind_code(last));
    sheet.overall_category("first operand's trait", trait_code(first));
    sheet.overall_category("last operand's trait", trait_code(last));
    sheet.overall_category("first operand's item type", item_code(first));
    sheet.overall_category("first operand's maker", origin_kind(operands.first()));
    sheet.overall_category("last operand's maker", origin_kind(operands.last()));
    sheet.overall("index overshoot", overshoot(first, last).unwrap_or(0));
    sheet.overall("failing turn", facts.start.map_or(0, |start| count(recording[start].turn)));
    sheet.overall("raised in a library", facts.exception.is_some_and(|exception| exception.in_library));

    let last_of = |id| values::sampled(recording, id).next_back();
    let equals = |id, other: Option<&Value>| last_of(id).zip(other).is_some_and(|(a, b)| a.text == b.text);
    sheet.amount("equals first operand", &[], |id| equals(id, first));
    sheet.amount("equals last operand", &[], |id| equals(id, last));
    sheet.amount("equals the container's length", &[Parent], |id| {
        let length = first.and_then(|container| container.length);
        length.is_some_and(|length| last_of(id).and_then(|value| value.number) == Some(length as f64))
    });
}

/// 1 for a negative index, 2 for one just past the end, and more for one further out.
fn overshoot(container: Option<&Value>, index: Option<&Value>) -> Option<u8> {
    let past = index?.number? - container?.length? as f64;
    Some(if past < 0.0 { 1 } else { 2 + count(past as u64) })
}

fn describe_mentions(facts: &Facts, sheet: &mut Sheet) {
    let (program, message, named) = (facts.program, facts.message(), named(facts));
    let message = &message[..message.char_indices().nth(300).map_or(message.len(), |(place, _)| place)];
    let last = |id| values::sampled(facts.recording, id).next_back();
    let offender = offender(facts).map(|event| facts.recording[event].term);
    let is_about_count = ["positional", "argument (", "arguments"].iter().any(|it| message.contains(it));
    let numbered = message.split("argument ").nth(1).and_then(|rest| rest.get(..1)?.parse::<usize>().ok());
    sheet.overall("message counts arguments", is_about_count);
    sheet.amount("argument that the message means", &[Parent, Within], |id| {
        let is_passed = program[id].role == Role::Args && program[id].parent == facts.failure;
        let is_meant = |number| program[id].position as usize + 1 == number;
        is_passed && !is_about_count && numbered.map_or(offender == Some(id), is_meant)
    });
    sheet.amount("type in message", &[Parent], |id| {
        last(id).is_some_and(|value| mention(message, &value.type_name).is_some())
    });
    sheet.amount("value in message", &[], |id| last(id).is_some_and(|value| message.ends_with(&value.text)));
    let word = |id: TermId| match &program[id].literal {
        Some(crate::syntax::Literal::Str(text)) => text.as_str(),
        _ => program[id].name(),
    };
    sheet.amount("named in message", &[FirstChild, Around], |id| !named.is_empty() && word(id) == named);
    sheet.amount("nearly named in message", &[Around, Program], |id| {
        super::names::resemblance(word(id), named)
    });
}

fn describe_position(facts: &Facts, sheet: &mut Sheet) {
    let program = facts.program;
    let failure = facts.failure;
    let statement = failure.and_then(|id| program.statement_of(id));
    let mut above = PerTerm::<u8>::new(program);
    for (steps, id) in failure.into_iter().flat_map(|id| outwards(program, id)).enumerate() {
        above[id] = nearness(steps);
    }
    sheet.amounts("holds the failure", &[Statement, Enclosing, Previous, Next], &above);
    let depth =
        PerTerm::inherited(
            program,
            |id, above: Option<u32>| {
                if Some(id) == failure { Some(0) } else { above.map(|depth| depth + 1) }
            },
        );
    sheet.amount("inside the failure", &[], |id| depth[id].map_or(0, nearness));
    let shared = PerTerm::inherited(program, |id, outer| if above[id] > 0 { above[id] } else { outer });
    sheet.amounts("shares an ancestor with the failure", &[], &shared);
    sheet.amount("in the failing statement", &[], |id| {
        statement.is_some() && program.statement_of(id) == statement
    });
    sheet.amount("lines from the failure", &[], |id| {
        let same_file = failure.filter(|&failure| program[failure].span.file == program[id].span.file);
        same_file.map_or(0, |failure| {
            let (line, failing) = (program[id].span.line, program[failure].span.line);
            let apart = count(line.abs_diff(failing)).min(15);
            if line < failing { 16 - apart } else { 16 + apart }
        })
    });
    let scope_of = scopes(program);
    let scope = failure.map(&scope_of);
    sheet.amount("in the failing function", &[], |id| scope == Some(scope_of(id)));
    sheet.amount("same text as the failure", &[Parent], |id| {
        failure.is_some_and(|failure| failure != id && program.text(failure) == program.text(id))
    });

    let mut waiting = PerTerm::<u8>::new(program);
    let calls = &facts.recording.calls;
    let call = |id: crate::run::CallId| calls.get(id.0 as usize);
    let innermost = facts.start.and_then(|start| call(facts.recording[start].call));
    for (depth, frame) in std::iter::successors(innermost, |frame| call(frame.caller?)).take(50).enumerate() {
        if let Some(site) = frame.site {
            waiting.raise(program, site, nearness(depth));
        }
    }
    sheet.amounts("call in progress", &[Parent, Around], &waiting);
}
