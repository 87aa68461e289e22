//! The variables as they were at a step, and which of them name one object.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::Step;
use crate::run::{Action, CallId, EventId, ObjectId, Reason, Run, ValueKind};
use crate::syntax::{Kind, Program, TermId};

/// A picture of a value shows no deeper than this.
const DEEPEST_NESTING: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Binding {
    pub(crate) name: String,
    pub(crate) bound: EventId,
    /// Whether a later binding may have been dropped from a long run.
    pub(crate) may_be_rebound: bool,
    /// The event whose value is the variable's.
    pub(crate) picture: EventId,
    /// The event that last bound or changed it, where its trail begins.
    pub(crate) cause: EventId,
    /// Whether it, or something inside it, may have changed since that value was seen.
    pub(crate) is_stale: bool,
    /// Whether it belongs to the module, seen from inside a function.
    pub(crate) is_global: bool,
    /// The other variables that name the same changeable object.
    pub(crate) aliases: Vec<String>,
}

/// An index of a run's bindings and objects, so that a look-up does not depend on its length.
#[derive(Debug, Default)]
pub(crate) struct Variables {
    /// For each call, its names in order of first use, with the events that bound or deleted them.
    names: FxHashMap<CallId, Vec<(String, Vec<EventId>)>>,
    /// The calls of each scope.
    calls: FxHashMap<TermId, Vec<CallId>>,
    pictures: FxHashMap<ObjectId, Vec<EventId>>,
    /// The changes to each object, and to the objects inside it.
    changes: FxHashMap<ObjectId, Vec<EventId>>,
    /// The object that each was last taken out of.
    holders: FxHashMap<ObjectId, ObjectId>,
}

impl Variables {
    pub(crate) fn new(run: &Run) -> Self {
        let Run { program, recording, .. } = run;
        let mut index = Self::default();
        for (call, id) in recording.calls.iter().zip(0..) {
            index.calls.entry(call.scope).or_default().push(CallId(id));
        }
        let mut owners = FxHashMap::default();
        for (event, id) in recording.events.iter().zip((0..).map(EventId)) {
            if event.action == Action::Folded {
                continue;
            }
            index.note_object(run, id);
            if matches!(event.action, Action::Bound | Action::Jumped) && is_variable(program, event.term) {
                let owner = *owners.entry(event.term).or_insert_with(|| declared_owner(program, event.term));
                let call = owner.and_then(|scope| index.call_of(scope, event.call)).unwrap_or(event.call);
                index.bind(call, program[event.term].name(), id);
            }
        }
        index
    }

    /// The variables once `step` has run: its call's, then its module's.
    pub(crate) fn after(&self, run: &Run, step: &Step) -> Vec<Binding> {
        let has_value = |binding: &Binding| run.recording[binding.bound].value.is_some();
        let mut bindings: Vec<_> = self.visible(run, step, step.last).filter(has_value).collect();
        let changeable = |binding: &Binding| {
            let value = run.recording[binding.picture].value.as_ref()?;
            let can_change = matches!(
                value.kind,
                ValueKind::List | ValueKind::Dict | ValueKind::Set | ValueKind::Instance
            );
            value.object.filter(|_| can_change)
        };
        let objects: Vec<_> =
            bindings.iter().map(|binding| (changeable(binding), binding.name.clone())).collect();
        for (index, binding) in
            bindings.iter_mut().enumerate().filter(|(index, _)| objects[*index].0.is_some())
        {
            let others = objects
                .iter()
                .enumerate()
                .filter(|(other, (object, _))| *other != index && *object == objects[index].0);
            binding.aliases = others.map(|(_, (_, name))| name.clone()).collect();
        }
        bindings
    }

    /// The variables of the step's call, then its module's, once the event `now` has happened.
    pub(crate) fn visible(&self, run: &Run, step: &Step, now: EventId) -> impl Iterator<Item = Binding> {
        let module = self.module_of(run, step).filter(|&module| module != step.call);
        let globals = module.into_iter().flat_map(move |module| self.of_call(run, module, step, now));
        self.of_call(run, step.call, step, now)
            .chain(globals.map(|binding| Binding { is_global: true, ..binding }))
    }

    pub(crate) fn module_of(&self, run: &Run, step: &Step) -> Option<CallId> {
        self.call_of(run.program.file_of(step.statement).root, step.call)
    }

    pub(crate) fn of_call(
        &self,
        run: &Run,
        call: CallId,
        step: &Step,
        now: EventId,
    ) -> impl Iterator<Item = Binding> {
        self.names.get(&call).into_iter().flatten().filter_map(move |(name, events)| {
            let bound = latest(events, now).filter(|&id| run.recording[id].action == Action::Bound)?;
            let object = run.recording[bound].value.as_ref().and_then(|value| value.object);
            let [pictures, changes] = [&self.pictures, &self.changes]
                .map(|index| object.and_then(|object| index.get(&object)).map_or(&[][..], Vec::as_slice));
            let [seen, cause] =
                [pictures, changes].map(|events| latest(events, now).map_or(bound, |id| id.max(bound)));
            // A change to an item gives no picture of the whole, but the next look at it does.
            let is_in_time = |&picture: &EventId| next(changes, now).is_none_or(|change| picture < change);
            let later = next(pictures, now).filter(|_| cause > seen).filter(is_in_time);
            let is_own = now == step.last
                && run.program.statement_of(run.recording[bound].term) == Some(step.statement);
            let may_be_rebound = !is_own && may_be_superseded(run, events, bound, now);
            let is_stale = (cause > seen && later.is_none()) || may_be_rebound;
            let picture = later.unwrap_or(seen);
            Some(Binding {
                name: name.clone(),
                bound,
                may_be_rebound,
                picture,
                cause,
                is_stale,
                is_global: false,
                aliases: Vec::new(),
            })
        })
    }

    fn note_object(&mut self, run: &Run, id: EventId) {
        let object_of = |id: EventId| run.recording[id].value.as_ref()?.object;
        let (event, Some(object)) = (&run.recording[id], object_of(id)) else { return };
        self.pictures.entry(object).or_default().push(id);
        match (event.action, run.program[event.term].kind) {
            (Action::Mutated, _) => {
                let outwards = successors(Some(object), |inner| self.holders.get(inner).copied());
                outwards
                    .take(DEEPEST_NESTING)
                    .for_each(|object| self.changes.entry(object).or_default().push(id));
            }
            (Action::Evaluated, Kind::Subscript | Kind::Attribute) | (Action::Turned, _) => {
                let is_item = event.linked(Reason::Copy).next().is_some();
                let holder = event.linked(Reason::Operand).next().and_then(object_of).filter(|_| is_item);
                self.holders.extend(holder.map(|holder| (object, holder)));
            }
            _ => {}
        }
    }

    fn bind(&mut self, call: CallId, name: &str, event: EventId) {
        let names = self.names.entry(call).or_default();
        match names.iter_mut().find(|(known, _)| known == name) {
            Some((_, events)) => events.push(event),
            None => names.push((name.into(), vec![event])),
        }
    }

    /// The last call of `scope` to begin no later than `inner`.
    fn call_of(&self, scope: TermId, inner: CallId) -> Option<CallId> {
        latest(self.calls.get(&scope)?, inner)
    }
}

/// Whether a later one of a variable's `bindings` may have been dropped from a long run before `now`.
/// The last one of all is always kept.
fn may_be_superseded(run: &Run, bindings: &[EventId], bound: EventId, now: EventId) -> bool {
    let recording = &run.recording;
    let lost_some = |&id: &EventId| {
        let profile = recording.profile(recording[id].term);
        profile.count > profile.events.len() as u64
    };
    recording.may_have_gap(bound, now)
        && next(bindings, now).is_some_and(|later| lost_some(&bound) || lost_some(&later))
}

fn latest<T: Copy + Ord>(sorted: &[T], now: T) -> Option<T> {
    sorted[..sorted.partition_point(|&item| item <= now)].last().copied()
}

fn next(sorted: &[EventId], now: EventId) -> Option<EventId> {
    sorted.get(sorted.partition_point(|&event| event <= now)).copied()
}

/// Definitions, imports and a comprehension's own names would only crowd the list.
fn is_variable(program: &Program, node: TermId) -> bool {
    matches!(program[node].kind, Kind::Name | Kind::Arg | Kind::MatchAs | Kind::MatchStar)
        && !program.ancestors(node).any(|holder| program[holder].kind == Kind::Comprehension)
}

/// The scope that a `global` or `nonlocal` statement gives the name to.
fn declared_owner(program: &Program, node: TermId) -> Option<TermId> {
    let function_of = |inner| program.ancestors(inner).find(|&holder| program[holder].kind.is_function());
    let function = function_of(node)?;
    let declaration = program.subtree(function).find(|&other| {
        matches!(program[other].kind, Kind::Global | Kind::Nonlocal)
            && program[other].names.iter().any(|name| name == program[node].name())
            && function_of(other) == Some(function)
    })?;
    match program[declaration].kind {
        Kind::Global => Some(program.file_of(node).root),
        _ => function_of(function),
    }
}
