//! A step of a run, with what the pictures ask about it.

use std::iter::successors;

use super::heap::{Address, Heap, When};
use super::picture::{Picture, View};
use crate::run::{Action, Ending, EventId, Run, Value, ValueKind};
use crate::slice::timeline::{Binding, Step, StepId, Timeline, Variables};
use crate::syntax::{Kind, Role, TermId, place};

/// In events.
const SHORT_RUN: u32 = 2_000;

#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) run: &'a Run,
    pub(crate) timeline: &'a Timeline,
    pub(crate) variables: &'a Variables,
    pub(crate) heap: &'a Heap,
    pub(crate) step: StepId,
}

/// What is known of a variable's value.
#[derive(Clone, Copy)]
pub(super) enum Held<'a> {
    /// An object, with all that it holds.
    Outlined(Address, When),
    /// A value by its text alone.
    Pictured {
        value: &'a Value,
        is_stale: bool,
    },
    Unknown,
}

impl<'a> Moment<'a> {
    pub(crate) fn draw(&self, view: View, width: usize) -> Picture {
        match view {
            View::Memory => self.memory(width),
            View::Calls => self.calls(width),
            View::Table => self.table(width),
        }
    }

    pub(super) fn step(&self) -> &'a Step {
        &self.timeline[self.step]
    }

    /// The step, then each that is waiting for the one before.
    pub(super) fn stack(&self) -> impl Iterator<Item = StepId> {
        successors(Some(self.step), |&step| self.timeline[step].parent)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.run.recording.failure.is_some_and(|failure| failure <= self.step().last)
    }

    /// Completes a title.
    pub(super) fn when(&self) -> String {
        let program = &self.run.program;
        let place = place(program, program[self.step().statement].span);
        let is_failure =
            self.run.recording.failure.and_then(|id| self.timeline.step_of(id)) == Some(self.step);
        match self.run.ending {
            Ending::Stopped if is_failure => format!("at {place}, where it was stopped"),
            _ if is_failure => format!("at {place}, where it went wrong"),
            _ => format!("after {place}"),
        }
    }

    pub(super) fn held(&self, binding: &Binding, now: EventId) -> Held<'a> {
        let recording = &self.run.recording;
        let value = recording[binding.picture].value.as_ref().filter(|_| !binding.may_be_rebound);
        let Some(value) = value else { return Held::Unknown };
        match value.object.and_then(|object| self.heap.find(recording, object, now)) {
            Some((address, when)) => Held::Outlined(address, when),
            None => {
                // The last events of a long run borrow their texts from its end.
                let end = EventId(recording.events.len() as u32 - 1);
                let is_final =
                    end.0 > SHORT_RUN && self.run.variables.iter().any(|last| last.value == *value);
                let is_still = |seen| self.heap.is_still(recording, seen, now);
                let may_have_moved =
                    is_nested(value) && (!is_still(binding.picture) || is_final && !is_still(end));
                Held::Pictured { value, is_stale: binding.is_stale || may_have_moved }
            }
        }
    }

    /// For an `if`, `while` or conditional expression: its test, and the events that say how it came out.
    pub(super) fn outcomes(&self, term: TermId) -> Option<(TermId, impl Iterator<Item = (EventId, bool)>)> {
        let Run { program, recording, .. } = self.run;
        let test = program.child(term, Role::Test)?;
        let (teller, action) = match program[term].kind {
            Kind::If | Kind::While => (term, Action::Decided),
            Kind::IfExp => (test, Action::Evaluated),
            _ => return None,
        };
        let events =
            recording.profile(teller).events.iter().filter(move |&&id| recording[id].action == action);
        let truth = |&id: &EventId| {
            let value = recording[id].value.as_ref().filter(|value| value.kind == ValueKind::Bool)?;
            Some((id, value.number? != 0.0))
        };
        Some((test, events.filter_map(truth)))
    }
}

pub(super) fn can_change(value: &Value) -> bool {
    matches!(value.kind, ValueKind::List | ValueKind::Dict | ValueKind::Set | ValueKind::Instance)
}

/// Whether its text shows other objects inside it.
pub(super) fn is_nested(value: &Value) -> bool {
    (can_change(value) || value.kind == ValueKind::Tuple) && value.text.matches(['[', '{', '(']).count() > 1
}
