//! One row of a trail, in words.

use super::label;
use super::route::Step;
use super::{Relation, Trail};
use crate::run::{Action, Event, EventId, Reason, ValueKind};
use crate::syntax::{Kind, Role, TermId};
use crate::text::cells;
use crate::text::words::{count, grouped};

/// One execution of a term. Its texts are single lines, safe to put on a terminal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) event: EventId,
    /// The node that ran.
    pub(crate) term: TermId,
    pub(crate) relation: Relation,
    /// 0 for the start. A row is a source of the nearest row above it that is less deep.
    pub(crate) depth: usize,
    pub(crate) label: String,
    /// What it gave at that moment; empty if nothing.
    pub(crate) value: String,
    /// Such as "made here" or "turn 3".
    pub(crate) note: Option<String>,
    /// Whether it has sources that the trail leaves out.
    pub(crate) has_more: bool,
}

impl Trail<'_> {
    /// An event as the start of a trail.
    pub(crate) fn row(&self, event: EventId) -> Row {
        let row = self.step_row(Step { event, relation: Relation::Start, through: None });
        Row { note: self.cycle(event).or(row.note), ..row }
    }

    pub(super) fn step_row(&self, step: Step) -> Row {
        let event = &self.recording[step.event];
        Row {
            event: step.event,
            term: event.term,
            relation: step.relation,
            depth: 0,
            has_more: false,
            label: self.event_label(event),
            value: cells::clean(&self.event_value(step.event)),
            note: self.note(step).map(|note| cells::clean(&note)),
        }
    }

    fn event_label(&self, event: &Event) -> String {
        let node = &self.program[event.term];
        let shown = match (event.action, node.kind) {
            (Action::Bound, Kind::Arg | Kind::ExceptHandler) => event.term,
            (Action::Bound | Action::Stored, _)
            | (Action::Mutated, Kind::Subscript | Kind::Attribute | Kind::Name) => {
                let statement = self.program.statement_of(event.term);
                let holder =
                    self.program.ancestors(event.term).find(|&id| self.program[id].kind.is_comprehension());
                holder.map_or(statement.unwrap_or(event.term), |_| event.term)
            }
            _ => event.term,
        };
        label(self.program, shown)
    }

    fn event_value(&self, id: EventId) -> String {
        let event = &self.recording[id];
        let is_unused = self.program.is_discarded(event.term);
        let is_for = matches!(self.program[event.term].kind, Kind::For | Kind::AsyncFor);
        match (event.action, &event.value) {
            (Action::Raised, _) => self.raised_value(id),
            (Action::Stopped, _) => "still running".into(),
            (Action::Entered, _) => "was called".into(),
            (Action::Decided, _) if is_for => "no items left".into(),
            (Action::Bound, _) if self.program[event.term].kind.is_compound() => String::new(),
            (Action::Mutated, Some(value)) if value.kind == ValueKind::File => String::new(),
            (Action::Evaluated, Some(value)) if value.kind == ValueKind::None && is_unused => String::new(),
            (_, value) => value.as_ref().map(|value| value.text.clone()).unwrap_or_default(),
        }
    }

    /// The operands' types if they were the trouble, as in `int + str`; otherwise the exception.
    fn raised_value(&self, id: EventId) -> String {
        if let Some(swallowed) = self.recording.swallowed.iter().find(|swallowed| swallowed.raised == id) {
            let colon = if swallowed.message.is_empty() { "" } else { ": " };
            return format!("{}{colon}{}", swallowed.type_name, swallowed.message);
        }
        let event = &self.recording[id];
        let exception = self.run.exception.as_ref().filter(|_| self.recording.failure == Some(id));
        let name = exception.map_or("an error", |exception| &exception.type_name);
        let operands =
            event.linked(Reason::Operand).filter_map(|operand| self.recording[operand].value.as_ref());
        match (&self.program[event.term].operators[..], &operands.collect::<Vec<_>>()[..]) {
            ([operator], [left, right]) if name == "TypeError" => {
                format!("{} {} {}", left.type_name, operator.symbol(), right.type_name)
            }
            _ => name.into(),
        }
    }

    /// The loop that an event's turn is of, unless it made one turn in all, which needs no number.
    pub(crate) fn loop_of_turn(&self, id: EventId) -> Option<TermId> {
        let (program, event) = (self.program, &self.recording[id]);
        // A `while` tests between its turns.
        let statement = program.statement_of(event.term).filter(|&it| it != event.term);
        statement.is_none_or(|it| program[it].kind != Kind::While).then_some(())?;
        let is_before =
            |repeat| program.child(repeat, Role::Iter).is_some_and(|it| program.contains(it, event.term));
        let around = std::iter::once(event.term).chain(program.ancestors(event.term));
        let mut loops = around.filter(|&it| {
            let is_within = program[it].kind.is_comprehension() && it != event.term;
            is_within || program[it].kind.is_loop() && !is_before(it)
        });
        let has_several = |&it: &TermId| !program[it].kind.is_loop() || self.recording.profile(it).taken > 1;
        loops.next().filter(|_| event.turn > 0).filter(has_several)
    }

    fn note(&self, step: Step) -> Option<String> {
        let event = &self.recording[step.event];
        let node = &self.program[event.term];
        let through = step.through.map(|id| &self.recording[id]);
        let made_here = step.relation == Relation::Value && event.linked(Reason::Copy).next().is_none();
        Some(match (event.action, through.map(|through| (through.action, &self.program[through.term]))) {
            _ if node.kind == Kind::GeneratorExp
                && event.value.as_ref().is_some_and(|it| it.kind != ValueKind::Iterator) =>
            {
                "one of its items".into()
            }
            (Action::Folded, _) => "in earlier steps that were not kept".into(),
            (Action::Stopped, _) if node.kind.is_loop() => {
                format!("after {}", count(event.turn.into(), "turn"))
            }
            (Action::Returned, _) if matches!(node.kind, Kind::FunctionDef | Kind::AsyncFunctionDef) => {
                "ended without a return".into()
            }
            (Action::Raised, _) if self.recording.swallowed.iter().any(|it| it.raised == step.event) => {
                "caught by an except".into()
            }
            (_, Some((_, parameter))) if parameter.kind == Kind::Arg => {
                format!("passed as {}", parameter.name())
            }
            (_, Some((Action::Returned, _))) => "returned".into(),
            _ if step.relation != Relation::Used && self.loop_of_turn(step.event).is_some() => {
                format!("turn {}", grouped(event.turn.into()))
            }
            (Action::Evaluated, _) if made_here => "made here".into(),
            _ => return None,
        })
    }
}
