//! Which picture would help with a suspect.

use rustc_hash::FxHashSet;

use super::picture::View;
use crate::run::{Action, EventId, Run};
use crate::syntax::{Kind, Role, TermId};

/// Memory if its statement handles a shared object that was changed, calls if it lies in a function
/// that called itself, and the table if a loop ran it several times.
pub(crate) fn offered_view(run: &Run, suspect: TermId) -> Option<View> {
    let Run { program, recording, .. } = run;
    let statement = program.statement_of(suspect)?;
    let holders = || std::iter::once(statement).chain(program.ancestors(statement));
    let function = holders().find(|&term| program[term].kind.is_function());
    let mut calls = recording.calls.iter().filter(|call| Some(call.scope) == function);
    let mut loops =
        holders().take_while(|&term| Some(term) != function).filter(|&term| program[term].kind.is_loop());
    let header = program.subtree(statement).filter(|&term| program.statement_of(term) == Some(statement));
    let profiles: Vec<_> = header.map(|term| recording.profile(term)).collect();
    let mut latest = profiles.iter().filter_map(|profile| profile.events.last().copied());
    if latest.any(|event| is_shared_and_changed(run, event)) {
        Some(View::Memory)
    } else if calls
        .any(|call| call.caller.is_some_and(|caller| recording.calls[caller.0 as usize].scope == call.scope))
    {
        Some(View::Calls)
    } else {
        let is_repeated = program[statement].kind.is_loop() || profiles.iter().any(|it| it.count > 1);
        (is_repeated && loops.any(|repeat| recording.profile(repeat).taken > 1)).then_some(View::Table)
    }
}

/// Shared by two names, by two places in a container, or by all the calls or instances that inherit it.
fn is_shared_and_changed(run: &Run, event: EventId) -> bool {
    let Run { program, recording, .. } = run;
    let object = |id: EventId| recording[id].value.as_ref()?.object;
    let Some(own) = object(event) else { return false };
    let uses = || {
        recording
            .events
            .iter()
            .filter(|other| other.value.as_ref().is_some_and(|value| value.object == Some(own)))
    };
    let is_assigned = |term: TermId| program[term].kind == Kind::Name && program[term].role == Role::Targets;
    let names = uses().filter(|other| other.action == Action::Bound && is_assigned(other.term));
    let made = &recording[recording.origin(event)];
    let sightings = &recording.sightings.during;
    let address = sightings
        .iter()
        .find(|seen| seen.object == Some(own))
        .and_then(|seen| seen.outline.split(' ').next());
    let is_repeated = address.is_some_and(|address| {
        let mention = format!("\0{address}\0");
        sightings.iter().any(|seen| seen.outline.matches(&mention).nth(1).is_some())
    });
    let is_inherited = matches!(program[made.term].role, Role::Defaults | Role::KwDefaults)
        || program[recording.calls[made.call.0 as usize].scope].kind == Kind::ClassDef;
    uses().any(|other| other.action == Action::Mutated)
        && (is_repeated
            || is_inherited
            || names.map(|other| program[other.term].name()).collect::<FxHashSet<_>>().len() > 1)
}
