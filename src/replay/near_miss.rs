//! Links a failed lookup to what nearly had the name: a cause that left no value behind.

use strsim::damerau_levenshtein;

use super::Crash;
use crate::run::{Action, EventId, Link, Reason, Recording, ValueKind};
use crate::syntax::{Context, Kind, Program, Role, TermId};

const MOST_NEAR_MISSES: usize = 4;

fn is_near(wanted: &str, other: &str) -> bool {
    let plain = |name: &str| name.trim_matches('_').to_lowercase();
    let (wanted, other) = (plain(wanted), plain(other));
    damerau_levenshtein(&wanted, &other) <= (wanted.len().min(other.len()) / 3).min(2)
}

pub(super) fn link(program: &Program, recording: &mut Recording, failure: EventId, crash: &Crash) {
    let term = recording[failure].term;
    let wanted = program[term].name();
    let operand =
        recording[failure].linked(Reason::Operand).next().and_then(|id| recording[id].value.as_ref());
    let is_own = operand.is_some_and(|value| matches!(value.kind, ValueKind::Instance | ValueKind::Class));
    let is_method = |id: TermId| {
        program[id].kind.is_function()
            && program[id].parent.is_some_and(|p| program[p].kind == Kind::ClassDef)
    };
    let is_near_miss = |id: TermId| match (program[term].kind, crash.type_name, &program[id]) {
        (Kind::Name, _, node) => node.context == Context::Store && node.kind == Kind::Name || defines(node.kind),
        (Kind::Attribute, "AttributeError", node) if is_own => {
            is_method(id) || (matches!(node.kind, Kind::Attribute | Kind::Name) && node.context == Context::Store)
        }
        _ => false,
    } && is_near(wanted, program[id].name());
    let lacks_special = |id: TermId| {
        is_own
            && crash.type_name == "TypeError"
            && is_method(id)
            && misspells_special_method(program[id].name())
    };
    let candidates = program.ids().filter(|&id| id != term && (is_near_miss(id) || lacks_special(id)));
    let mut events: Vec<_> = candidates.filter_map(|id| last_trace(program, recording, id)).collect();
    events.dedup();
    let links = events.into_iter().filter(|&to| to < failure).take(MOST_NEAR_MISSES);
    recording.events[failure.0 as usize].links.extend(links.map(|to| Link { to, reason: Reason::NearMiss }));
}

fn defines(kind: Kind) -> bool {
    matches!(kind, Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef | Kind::Arg | Kind::Alias)
}

fn misspells_special_method(name: &str) -> bool {
    const SPECIAL: [&str; 10] = ["init", "str", "repr", "len", "lt", "eq", "add", "iter", "getitem", "call"];
    let is_spelt_right = SPECIAL.iter().any(|special| name == format!("__{special}__"));
    let looks_special = name.starts_with('_') || name.ends_with('_') || name == "init";
    !is_spelt_right && looks_special && SPECIAL.iter().any(|special| is_near(special, name))
}

/// The node's last binding; or, if it never ran, that of the function which holds it.
fn last_trace(program: &Program, recording: &Recording, id: TermId) -> Option<EventId> {
    let binding = |id: TermId| {
        let mut events = recording.profile(id).events.iter().copied();
        events.rfind(|&event| {
            matches!(recording[event].action, Action::Bound | Action::Stored | Action::Folded)
        })
    };
    let holder = || {
        program
            .ancestors(id)
            .find(|&outer| program[outer].kind.is_function() && program[outer].role == Role::Body)
    };
    binding(id).or_else(|| binding(holder()?))
}
