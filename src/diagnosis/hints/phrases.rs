//! How a hint names code, a value and a moment.

use crate::run::{Action, EventId, Reason, Run, Value, ValueKind};
use crate::slice::{Trail, label};
use crate::syntax::{Kind, Program, Role, TermId, place};
use crate::text::cells::truncate;
use crate::text::words::{count, grouped, list};

pub(super) const VALUE_WIDTH: usize = 40;
pub(super) const OPERANDS_NAMED: usize = 3;

/// " when `year` was 2026 and `age` was '19'", or nothing.
pub(in crate::diagnosis) fn when(run: &Run, id: EventId) -> String {
    let operands_of = |id: EventId| run.recording[id].linked(Reason::Operand).collect::<Vec<_>>();
    let kind_of = |id: EventId| run.program[run.recording[id].term].kind;
    let mut told = match (&operands_of(id)[..], run.recording[id].action) {
        (&[test], Action::Decided) => test,
        _ => id,
    };
    // An `and` or an `or` is decided by the last part that it looks at.
    let is_connective = kind_of(told) == Kind::BoolOp;
    while let Some(part) =
        run.recording[told].linked(Reason::Copy).next().filter(|_| kind_of(told) == Kind::BoolOp)
    {
        told = part;
    }
    let operands = if is_connective && kind_of(told) != Kind::Compare && kind_of(told) != Kind::BoolOp {
        vec![told]
    } else {
        operands_of(told)
    };
    let state = |operand: EventId| {
        let event = &run.recording[operand];
        let node = &run.program[event.term];
        let value = event.value.as_ref().filter(|value| value.kind != ValueKind::Module)?;
        let is_callee =
            node.role == Role::Func && matches!(value.kind, ValueKind::Function | ValueKind::Class);
        let text = quoted(&run.program, event.term);
        let is_plain = run.program.subtree(event.term).all(|part| run.program[part].kind != Kind::Name)
            || [value.text.as_str(), value.text.trim_start_matches("<class ").trim_end_matches('>')]
                .contains(&text.trim_matches('`'));
        (node.kind.is_expression() && !is_plain && !is_callee).then(|| format!("{text} was {}", shown(value)))
    };
    let mut states: Vec<_> = operands.into_iter().filter_map(state).collect();
    states.dedup();
    states.truncate(OPERANDS_NAMED);
    if states.is_empty() { String::new() } else { format!(" when {}", list(&states)) }
}

pub(super) fn turn(run: &Run, id: EventId) -> String {
    let (program, event) = (&run.program, &run.recording[id]);
    let Some(repeat) = Trail::new(run).loop_of_turn(id) else { return String::new() };
    let is_nested =
        program.ancestors(event.term).any(|outer| outer != repeat && program[outer].kind.is_loop());
    let which =
        if is_nested { format!(" on {}", place(program, program[repeat].span)) } else { String::new() };
    format!(" on turn {} of the loop{which}", grouped(event.turn.into()))
}

pub(in crate::diagnosis) fn quoted(program: &Program, node: TermId) -> String {
    format!("`{}`", label(program, node))
}

pub(super) fn shown(value: &Value) -> String {
    truncate(&value.text, VALUE_WIDTH)
}

pub(super) fn described(value: &Value) -> String {
    match (value.kind, value.length) {
        (ValueKind::Str, _) => format!("the text {}", shown(value)),
        (ValueKind::Int | ValueKind::Float, _) => format!("the number {}", shown(value)),
        (ValueKind::List | ValueKind::Tuple | ValueKind::Dict | ValueKind::Set, Some(0)) => {
            format!("an empty {}", value.type_name)
        }
        (ValueKind::List | ValueKind::Tuple | ValueKind::Dict | ValueKind::Set, Some(length)) => {
            format!("the {} {} ({})", value.type_name, shown(value), count(length, "item"))
        }
        _ => shown(value),
    }
}
