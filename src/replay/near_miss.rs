//! Links a failed lookup to what had that name elsewhere, or nearly that name: a cause that left no value.

use super::Crash;
use crate::language::is_typo;
use crate::run::{Action, EventId, Link, Reason, Recording, Value, ValueKind};
use crate::syntax::{Context, Kind, Program, Role, TermId};

const MOST_NEAR_MISSES: usize = 4;

pub(super) fn link(program: &Program, recording: &mut Recording, failure: EventId, crash: &Crash) {
    let term = recording[failure].term;
    let is_own = |owner: &&Value| matches!(owner.kind, ValueKind::Instance | ValueKind::Class);
    let owner = first_operand(recording, failure).filter(is_own);
    let classes = owner.map(|owner| lineage(program, owner)).unwrap_or_default();
    let lookup = Lookup { program, recording, wanted: program[term].name(), owner, classes };
    // A name that its own scope sets is no slip for another.
    let sets_it = |id: TermId| lookup.is_variable(id) && program[id].name() == lookup.wanted;
    let is_set_here = program.ids().any(|id| sets_it(id) && lookup.scope(id) == lookup.scope(term));
    let trace = |id: TermId| match (program[term].kind, crash.type_name) {
        (Kind::Name, _) if is_set_here && program[id].name() != lookup.wanted => None,
        // Nor is its value in an earlier call a name from elsewhere.
        (Kind::Name, _)
            if lookup.scope(id) == lookup.scope(term) && is_set_here && recording.profile(id).count > 0 =>
        {
            None
        }
        (Kind::Name, "NameError" | "UnboundLocalError") if lookup.is_variable(id) => {
            lookup.last_binding(id, |_| true)
        }
        (Kind::Attribute, "AttributeError") if owner.is_some() => lookup.for_attribute(id),
        (_, "TypeError") if lookup.is_member(id) && misspells_special_method(program[id].name()) => {
            bindings(recording, id).next_back()
        }
        _ => None,
    };
    let mut events: Vec<_> = program.ids().filter(|&id| id != term).filter_map(trace).collect();
    events.dedup();
    let links = events.into_iter().filter(|&to| to < failure).take(MOST_NEAR_MISSES);
    recording.events[failure.0 as usize].links.extend(links.map(|to| Link { to, reason: Reason::NearMiss }));
}

struct Lookup<'a> {
    program: &'a Program,
    recording: &'a Recording,
    wanted: &'a str,
    /// The object that lacked an attribute, and the definitions of its class and bases.
    owner: Option<&'a Value>,
    classes: Vec<TermId>,
}

impl Lookup<'_> {
    fn scope(&self, id: TermId) -> Option<TermId> {
        self.program.ancestors(id).find(|&outer| outer != id && defines(self.program[outer].kind))
    }

    fn is_member(&self, id: TermId) -> bool {
        self.scope(id).is_some_and(|scope| self.classes.contains(&scope))
    }

    fn is_variable(&self, id: TermId) -> bool {
        let node = &self.program[id];
        defines(node.kind) || (node.kind == Kind::Name && node.context == Context::Store)
    }

    fn is_owner(&self, value: Option<&Value>) -> bool {
        value.zip(self.owner).is_some_and(|(value, owner)| value.object == owner.object)
    }

    /// Only what was done to this very object counts.
    fn for_attribute(&self, id: TermId) -> Option<EventId> {
        let (node, recording) = (&self.program[id], self.recording);
        if self.is_member(id) && self.is_variable(id) {
            return self.last_binding(id, |_| true);
        }
        let method = self.scope(id).filter(|&scope| self.is_member(scope));
        let receiver = method
            .and_then(|method| self.program.subtree(method).find(|&id| self.program[id].kind == Kind::Arg));
        let is_in_own_call = |event: EventId| {
            let mut receivers = receiver.into_iter().flat_map(|receiver| bindings(recording, receiver));
            receivers.any(|it| {
                recording[it].call == recording[event].call && self.is_owner(recording[it].value.as_ref())
            })
        };
        match (node.kind, node.context) {
            (Kind::Attribute, Context::Store) if method.is_some() || recording.profile(id).count > 0 => {
                self.last_binding(id, |store| self.is_owner(first_operand(recording, store)))
            }
            (Kind::Name, Context::Store) if method.is_some() => self.last_binding(id, is_in_own_call),
            _ => None,
        }
    }

    /// If the very name is set where the run never came, the function that would have set it.
    fn last_binding(&self, id: TermId, counts: impl Fn(EventId) -> bool) -> Option<EventId> {
        let (name, recording) = (self.program[id].name(), self.recording);
        if name == self.wanted && recording.profile(id).count == 0 {
            return bindings(recording, self.scope(id)?).next_back();
        }
        (name == self.wanted || is_typo(self.wanted, name))
            .then(|| bindings(recording, id).rfind(|&event| counts(event)))?
    }
}

fn bindings(recording: &Recording, id: TermId) -> impl DoubleEndedIterator<Item = EventId> {
    let binds =
        |event: &EventId| matches!(recording[*event].action, Action::Bound | Action::Stored | Action::Folded);
    recording.profile(id).events.iter().copied().filter(binds)
}

/// For a store, that is the object that it went into.
fn first_operand(recording: &Recording, event: EventId) -> Option<&Value> {
    recording[recording[event].linked(Reason::Operand).next()?].value.as_ref()
}

/// The definitions of the value's class and of its bases.
fn lineage(program: &Program, value: &Value) -> Vec<TermId> {
    let class = value.text.strip_prefix("<class ").and_then(|name| name.strip_suffix('>'));
    let (mut names, mut classes) = (vec![class.unwrap_or(&value.type_name)], Vec::new());
    while let Some(name) = names.pop() {
        for id in program.ids().filter(|&id| program[id].kind == Kind::ClassDef && program[id].name() == name)
        {
            if !classes.contains(&id) {
                classes.push(id);
                names.extend(program.children(id, Role::Bases).map(|base| program[base].name()));
            }
        }
    }
    classes
}

fn defines(kind: Kind) -> bool {
    matches!(kind, Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef | Kind::Arg | Kind::Alias)
}

fn misspells_special_method(name: &str) -> bool {
    const SPECIAL: [&str; 10] = ["init", "str", "repr", "len", "lt", "eq", "add", "iter", "getitem", "call"];
    let is_spelt_right = SPECIAL.iter().any(|special| name == format!("__{special}__"));
    let looks_special = name.starts_with('_') || name.ends_with('_') || name == "init";
    !is_spelt_right && looks_special && SPECIAL.iter().any(|special| is_typo(&format!("__{special}__"), name))
}
