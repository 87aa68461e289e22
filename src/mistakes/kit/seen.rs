//! A cursor over the events of a run: what a node held at one moment, and where that came from.

use std::ops::Deref;

use super::node::Node;
use super::scene::Scene;
use crate::language::ExceptionKind;
use crate::run::{Action, Event, EventId, Reason, Run, Value, ValueKind};
use crate::syntax::{Kind, Operator, TermId};

/// An event, with the run that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    run: &'a Run,
    pub(crate) id: EventId,
}

impl<'a> Scene<'a> {
    pub(crate) fn node(&self, id: TermId) -> Node<'a> {
        Node { run: self.run, id }
    }

    pub(crate) fn event(&self, id: EventId) -> Seen<'a> {
        Seen { run: self.run, id }
    }

    /// Where the run crashed, if it did so with one of these exceptions.
    pub(crate) fn raised(&self, kinds: &[ExceptionKind]) -> Option<Seen<'a>> {
        self.crash().filter(|_| kinds.iter().any(|&kind| self.has_raised(kind)))
    }

    /// Where the run crashed, whatever the exception.
    pub(crate) fn crash(&self) -> Option<Seen<'a>> {
        self.exception_kind()?;
        Some(self.event(self.run.recording.failure?)).filter(|failure| failure.action == Action::Raised)
    }

    pub(crate) fn exception_kind(&self) -> Option<ExceptionKind> {
        self.start.and(self.run.exception.as_ref()).map(|exception| exception.kind())
    }

    pub(crate) fn has_raised(&self, kind: ExceptionKind) -> bool {
        self.exception_kind() == Some(kind)
    }

    pub(crate) fn exception_name(&self) -> &'a str {
        self.run.exception.as_ref().map_or("", |exception| &exception.type_name)
    }

    pub(crate) fn message(&self) -> &'a str {
        self.run.exception.as_ref().map_or("", |exception| &exception.message)
    }

    /// The events that the failure depends on, nearest first.
    pub(crate) fn causes(&self) -> impl Iterator<Item = Seen<'a>> + use<'a> {
        let run = self.run;
        self.slice.events.iter().map(move |&(id, _)| Seen { run, id })
    }
}

impl<'a> Node<'a> {
    /// Its kept events, in order.
    pub(crate) fn events(self) -> impl DoubleEndedIterator<Item = Seen<'a>> {
        let profile = self.run.recording.profiles.get(self.id.index());
        profile.into_iter().flat_map(|profile| &profile.events).map(move |&id| Seen { run: self.run, id })
    }

    /// The latest event in which it had a value.
    pub(crate) fn latest(self) -> Option<Seen<'a>> {
        self.events().rfind(|event| event.gave_value())
    }
}

impl Deref for Seen<'_> {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.run.recording[self.id]
    }
}

impl<'a> Seen<'a> {
    pub(crate) fn at(self, id: EventId) -> Self {
        Self { run: self.run, id }
    }

    fn gave_value(self) -> bool {
        self.value.is_some() && !matches!(self.action, Action::Mutated | Action::Raised)
    }

    pub(crate) fn node(self) -> Node<'a> {
        Node { run: self.run, id: self.term }
    }

    pub(crate) fn value(self) -> Option<&'a Value> {
        self.run.recording[self.id].value.as_ref()
    }

    pub(crate) fn kind(self) -> ValueKind {
        self.value().map_or(ValueKind::Other, |value| value.kind)
    }

    pub(crate) fn is(self, kind: ValueKind) -> bool {
        self.kind() == kind
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.kind(), ValueKind::Int | ValueKind::Float)
    }

    pub(crate) fn type_name(self) -> &'a str {
        self.value().map_or("", |value| &value.type_name)
    }

    pub(crate) fn item_type(self) -> &'a str {
        self.value().and_then(|value| value.item_type.as_deref()).unwrap_or_default()
    }

    /// The value, as `repr` would show it.
    pub(crate) fn shown(self) -> &'a str {
        self.value().map_or("", |value| &value.text)
    }

    pub(crate) fn number(self) -> Option<f64> {
        self.value()?.number
    }

    pub(crate) fn string(self) -> Option<&'a str> {
        self.value()?.string.as_deref()
    }

    pub(crate) fn length(self) -> Option<u64> {
        self.value()?.length
    }

    pub(crate) fn is_same_object(self, other: Self) -> bool {
        let object = |event: Self| event.value().and_then(|value| value.object);
        object(self).is_some() && object(self) == object(other)
    }

    pub(crate) fn linked(self, reason: Reason) -> impl DoubleEndedIterator<Item = Self> {
        self.run.recording[self.id].linked(reason).map(move |id| self.at(id))
    }

    /// What `node` had last given, in the same call, when this event happened.
    pub(crate) fn part(self, node: Node<'a>) -> Option<Self> {
        let operand = self.linked(Reason::Operand).find(|event| event.term == node.id && event.gave_value());
        operand.or_else(|| {
            node.events().rfind(|event| event.id <= self.id && event.call == self.call && event.gave_value())
        })
    }

    /// What a call was given in one position.
    pub(crate) fn argument(self, position: usize) -> Option<Self> {
        self.part(self.node().argument(position)?)
    }

    /// The values on the two sides of a binary operation, `+=` or comparison.
    pub(crate) fn sides(self) -> Option<(Self, Operator, Self)> {
        let node = self.node();
        if node.operators.len() > 1 {
            // The last link that a chained comparison reached.
            let values: Vec<_> = self.linked(Reason::Operand).collect();
            let [.., left, right] = values[..] else { return None };
            return Some((left, *node.operators.get(values.len() - 2)?, right));
        }
        let (left, operator, right) = node.sides()?;
        Some((self.part(left).or(self.linked(Reason::Operand).next())?, operator, self.part(right)?))
    }

    /// The container and the index of a subscript.
    pub(crate) fn indexing(self) -> Option<(Self, Self)> {
        let (container, index) = self.node().indexing()?;
        Some((self.part(container)?, self.part(index)?))
    }

    /// This event, then each that it copied its value from, back to the one that made it.
    pub(crate) fn copies(self) -> impl Iterator<Item = Self> {
        self.run.recording.copies(self.id).map(move |id| self.at(id))
    }

    /// The expressions that handed this value on, from here back to the one that made it.
    pub(crate) fn reads(self) -> Vec<Node<'a>> {
        let evaluations = self.copies().filter(|event| event.action == Action::Evaluated);
        evaluations.map(Self::node).filter(|node| node.is_read()).collect()
    }

    /// The earliest variable, item or attribute that this value was read from.
    pub(crate) fn first_read(self) -> Option<Node<'a>> {
        let is_place = |node: &Node| matches!(node.kind, Kind::Name | Kind::Subscript | Kind::Attribute);
        self.reads().into_iter().rfind(is_place)
    }

    /// The event that made this value.
    pub(crate) fn origin(self) -> Self {
        self.at(self.run.recording.origin(self.id))
    }

    /// The latest assignment, parameter or `for` that gave this value a name.
    pub(crate) fn binding(self) -> Option<Self> {
        self.copies().find(|event| matches!(event.action, Action::Bound | Action::Stored))
    }

    /// If the value is a loop's item: the `for` or comprehension clause, and what it went through.
    pub(crate) fn turn_of(self) -> Option<(Node<'a>, Self)> {
        let turn = self.copies().find(|event| event.action == Action::Turned)?;
        Some((turn.node(), turn.linked(Reason::Operand).next()?))
    }
}
