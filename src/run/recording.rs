//! What is kept of a run: a bounded graph of events, each linked to those it depends on.

use std::iter::successors;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{ObjectId, Value, ValueKind};
use crate::syntax::TermId;

/// How many events of a long run are kept without a gap at each end.
pub(crate) const KEPT_AT_START: usize = 25_000;
pub(crate) const KEPT_AT_END: usize = 15_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct EventId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CallId(pub(crate) u32);

/// What happened at an event's node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Action {
    /// An expression gave its value.
    Evaluated,
    /// A variable got the value. The node is a stored `Name`, an `Arg`, an `Alias`, a `def`, a
    /// `class`, an `except … as` or a pattern.
    Bound,
    /// An element or attribute got the value. The node is the `Subscript` or `Attribute`.
    Stored,
    /// A call, store, `+=` or `del` changed an object in place. The value is the object afterwards.
    Mutated,
    /// An `if`, `while`, `assert`, `case` or comprehension chose a way, given as a `bool`; or a
    /// `for` ran out, given as `False`.
    Decided,
    /// A `for` began a turn. The value is the item.
    Turned,
    /// A function began. The node is the `def` or `lambda`.
    Entered,
    /// A `return` or `yield` handed the value back. The node is the `def` if it fell off its end.
    Returned,
    /// A `break` or `continue` ran, an `except` caught something, or a name was deleted.
    Jumped,
    /// An exception began here.
    Raised,
    /// The run was stopped while this loop or statement was running.
    Stopped,
    /// Stands for all the executions of a node that were dropped from a long run.
    Folded,
}

/// Why one event depends on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Reason {
    /// It holds the very value that the other had.
    Copy,
    /// It was computed from the other, or used it as container, index or callee.
    Operand,
    /// It read what a container held, as the other made or last changed it.
    Contents,
    /// The other is an item put into this container. Followed only when the contents were read.
    Element,
    /// It ran because of the other.
    Control,
    /// The other is a branch, jump or empty loop that skipped an update of this value.
    Skipped,
    /// The other defined the function or class that was used.
    Definition,
    /// A lookup failed, and the other made something with nearly that name.
    NearMiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) to: EventId,
    pub(crate) reason: Reason,
}

/// One execution of a node. The node need not be a term: see `Program::term_of`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub(crate) term: TermId,
    pub(crate) action: Action,
    pub(crate) value: Option<Value>,
    /// The call that it happened in.
    pub(crate) call: CallId,
    /// The turn, from 1, of the innermost loop running in that call; 0 outside loops.
    pub(crate) turn: u32,
    /// Operands come in the order of evaluation. Links lead to earlier events, folded ones apart.
    pub(crate) links: Vec<Link>,
}

impl Event {
    pub(crate) fn linked(&self, reason: Reason) -> impl DoubleEndedIterator<Item = EventId> {
        self.links.iter().filter(move |link| link.reason == reason).map(|link| link.to)
    }
}

/// One run of a module, class body, function, lambda or generator expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) scope: TermId,
    /// The nearest caller that was kept.
    pub(crate) caller: Option<CallId>,
    /// The node that the caller was waiting at.
    pub(crate) site: Option<TermId>,
    pub(crate) depth: u32,
}

/// One write to standard output. `print` makes one for each argument, separator and line end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Printed {
    pub(crate) text: String,
    /// How many characters, and how many line ends, were written before it.
    pub(crate) offset: u64,
    pub(crate) line: u64,
    /// The argument that it shows, or else the call.
    pub(crate) event: EventId,
    /// The call that wrote it.
    pub(crate) call: EventId,
    pub(crate) is_prompt: bool,
}

/// An exception that an `except` caught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swallowed {
    pub(crate) type_name: String,
    pub(crate) message: String,
    pub(crate) raised: EventId,
    pub(crate) caught: EventId,
}

/// What an object held when the program used it, which shows what was shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    /// The last event before it.
    pub(crate) after: EventId,
    pub(crate) object: Option<ObjectId>,
    /// A line for the object, then for each that it leads to: `ADDRESS LENGTH TEXT`. In the text,
    /// `\0ADDRESS\0` stands for another object.
    pub(crate) outline: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sightings {
    /// Every use of an object, from the start of the run until the tracer's allowance ran out.
    pub(crate) during: Vec<Sighting>,
    /// Whether the allowance lasted.
    pub(crate) is_whole: bool,
    /// The variables when the run ended.
    pub(crate) at_end: Vec<Sighting>,
}

/// What a node did over the whole run, dropped events included.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// How often it was reached. A statement counts when it begins; a `while` test, each time.
    pub(crate) count: u64,
    /// For a node that decides, how often it chose `True`; for a loop, its turns.
    pub(crate) taken: u64,
    /// Its kept events, in order.
    pub(crate) events: Vec<EventId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    /// Folded events first, then the rest in the order they happened.
    pub(crate) events: Vec<Event>,
    pub(crate) calls: Vec<Call>,
    /// One for each node of the program.
    pub(crate) profiles: Vec<Profile>,
    /// The start and the end of the output.
    pub(crate) printed: Vec<Printed>,
    pub(crate) swallowed: Vec<Swallowed>,
    /// The `Raised` or `Stopped` event that ended the run. Its operands are what the failing
    /// node had evaluated; a call's are the callee, a method's receiver, then the arguments.
    pub(crate) failure: Option<EventId>,
    /// How many events happened but were not kept.
    pub(crate) dropped: u64,
    pub(crate) sightings: Sightings,
}

impl Index<EventId> for Recording {
    type Output = Event;

    fn index(&self, id: EventId) -> &Event {
        &self.events[id.0 as usize]
    }
}

impl Recording {
    pub(crate) fn profile(&self, term: TermId) -> &Profile {
        &self.profiles[term.index()]
    }

    /// Whether events may have been dropped between two that were kept.
    pub(crate) fn may_have_gap(&self, from: EventId, to: EventId) -> bool {
        self.dropped > 0
            && to.0 as usize >= KEPT_AT_START
            && from.0 as usize + KEPT_AT_END < self.events.len()
    }

    /// The latest value that a node had.
    pub(crate) fn last_value(&self, term: TermId) -> Option<&Value> {
        self.profile(term).events.iter().rev().find_map(|&id| match self[id].action {
            Action::Mutated => None,
            _ => self[id].value.as_ref(),
        })
    }

    /// The event, then each that it copied its value from, back to the one that made it.
    pub(crate) fn copies(&self, event: EventId) -> impl Iterator<Item = EventId> {
        successors(Some(event), |&id| self[id].linked(Reason::Copy).find(|&earlier| earlier < id))
    }

    /// The latest earlier change to the object that `event` holds.
    pub(crate) fn last_change(&self, event: EventId) -> Option<EventId> {
        // Reading a file or an iterator moves it on, which a student would not call a change.
        let is_changeable = |value: &&Value| !matches!(value.kind, ValueKind::File | ValueKind::Iterator);
        let object_of = |id: EventId| self[id].value.as_ref().filter(is_changeable)?.object;
        let object = object_of(event)?;
        (0..event.0)
            .rev()
            .map(EventId)
            .find(|&id| self[id].action == Action::Mutated && object_of(id) == Some(object))
    }

    /// The event that made the value which `event` holds.
    pub(crate) fn origin(&self, event: EventId) -> EventId {
        self.copies(event).last().unwrap_or(event)
    }
}
