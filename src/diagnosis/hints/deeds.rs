//! What one term did in the run, as the rest of a sentence that begins with it.

use std::iter::successors;

use super::phrases::{VALUE_WIDTH, described, quoted, shown, turn, when};
use crate::language::ExceptionKind::{self, EOFError};
use crate::mistakes::Scene;
use crate::run::{Action, CallId, Ending, Event, EventId, Reason, Run, ValueKind};
use crate::slice::Trail;
use crate::syntax::{Context, Kind, Role, TermId, place};
use crate::text::cells::{clean, truncate};
use crate::text::words::{count, grouped, times};

/// Another test may have run it.
pub(super) const NOT_RUN: &str = "did not run this time";

/// The execution of `term` that goes with an event of a part of it, or else the one nearest to the failure.
pub(super) fn along_with(scene: &Scene, term: TermId, part: Option<EventId>) -> Option<EventId> {
    let is_along = |id: &EventId| {
        let (own, part) = (&scene.run.recording[*id], part.map(|part| &scene.run.recording[part]));
        part.is_some_and(|part| (part.call, part.turn) == (own.call, own.turn))
    };
    let later = scene.run.recording.profile(term).events.iter().copied().find(|&id| Some(id) >= part);
    later.filter(is_along).or_else(|| Trail::new(scene.run).nearest(scene.start, term))
}

/// What a term did, even if it never ran or never finished.
pub(super) fn account(scene: &Scene, term: TermId, event: Option<EventId>) -> Option<String> {
    let (run, program) = (scene.run, &scene.run.program);
    if let Some(value) = program.child(term, Role::Value).filter(|_| program[term].kind == Kind::Expr) {
        return account(scene, value, along_with(scene, value, event));
    }
    if program[term].kind == Kind::Try && run.recording.profile(term).count > 0 {
        return errors_caught(run, term);
    }
    let is_own = |&id: &EventId| {
        let event = &run.recording[id];
        event.term == term || (program[term].kind.is_statement() && !is_interrupted(run, term, id))
    };
    let words = match event.filter(is_own) {
        Some(event) => return what_it_did(run, term, event),
        None if program[term].kind == Kind::Pass && run.recording.profile(term).count > 0 => {
            "was reached, and does nothing"
        }
        None if is_unfinished(run, term) && run.ending == Ending::Stopped => "was still running",
        None if is_unfinished(run, term) => return None,
        None if program.subtree(term).any(|node| run.recording.profile(node).count > 0) => return None,
        None if program.ancestors(term).chain([term]).any(|node| program[node].role == Role::Type) => {
            "says what this `except` catches"
        }
        None if program
            .statement_of(term)
            .is_some_and(|it| is_unfinished(run, it) && !program[it].kind.is_compound()) =>
        {
            return None;
        }
        None if program[term].kind == Kind::Name => "was not reached this time",
        None => NOT_RUN,
    };
    Some(words.into())
}

fn errors_caught(run: &Run, attempt: TermId) -> Option<String> {
    let term_of = |id: EventId| &run.program[run.recording[id].term];
    let has_failed = run.program.children(attempt, Role::Body).any(|it| is_unfinished(run, it));
    if let Some(error) = run.exception.as_ref().filter(|_| has_failed) {
        return error.kind().may_come_of_input().then(|| format!("let this {} through", error.type_name));
    }
    Some(match run.last_caught_by(attempt) {
        Some(error) => {
            format!("caught {} from {}", error.type_name, place(&run.program, term_of(error.raised).span))
        }
        None => "caught no error".into(),
    })
}

/// Whether a simple statement got no further than evaluating a part of itself.
fn is_interrupted(run: &Run, statement: TermId, id: EventId) -> bool {
    run.recording[id].action == Action::Evaluated
        && !run.program[statement].kind.is_compound()
        && is_unfinished(run, statement)
}

/// Whether the run ended inside the term, or inside a call that it made.
pub(super) fn is_unfinished(run: &Run, term: TermId) -> bool {
    let Some(failure) = run.recording.failure.map(|id| &run.recording[id]) else { return false };
    let call = |id: CallId| run.recording.calls.get(id.0 as usize);
    let sites = successors(call(failure.call), |inner| call(inner.caller?)).filter_map(|call| call.site);
    sites.chain([failure.term]).any(|node| run.program.contains(term, node))
}

pub(super) fn what_it_did(run: &Run, term: TermId, id: EventId) -> Option<String> {
    if let Some(ending) = attempt_to_end(run, id) {
        return Some(ending);
    }
    let (node, event, profile) = (&run.program[term], &run.recording[id], run.recording.profile(term));
    let when = when(run, id);
    let ran = (!when.is_empty()).then(|| format!("ran{when}"));
    let is_unused = run.program.is_discarded(term);
    let reason = is_bare_jump(run, term).then(|| because(run, id)).flatten();
    Some(match (event.action, node.kind, &event.value) {
        (Action::Raised, Kind::Raise, _) => "was reached, and raised its error".into(),
        (Action::Raised, ..)
            if run.program.callee_name(event.term) == Some("input")
                && has_failed_with(run, id, |kind| kind == EOFError) =>
        {
            "asked for an answer when the input had run out".into()
        }
        (Action::Raised, Kind::Name, _) if has_failed_with(run, id, ExceptionKind::is_missing_name) => {
            "had no value".into()
        }
        (Action::Raised, ..) => format!("failed{when}"),
        (Action::Stopped, kind, _) if kind.is_loop() => {
            format!("was still going after {}", count(event.turn.into(), "turn"))
        }
        (Action::Stopped, ..) => "was still running".into(),
        (_, kind, _) if kind.is_loop() && profile.count > 1 && kind != Kind::While => {
            format!("made {} in all, over {}", count(profile.taken, "turn"), count(profile.count, "run"))
        }
        (_, kind, _) if kind.is_loop() => format!("made {}", count(profile.taken, "turn")),
        (_, _, Some(value)) if value.kind == ValueKind::Module => return None,
        (_, Kind::If, _) => decisions(run, term, event, &when),
        (_, Kind::FunctionDef | Kind::AsyncFunctionDef, _) => function_use(run, term, id),
        _ if reason.is_some() => return reason,
        (_, Kind::Return, Some(value)) => format!("handed back {}", described(value)),
        (Action::Bound | Action::Stored, kind, Some(value)) if kind.is_statement() && !kind.is_compound() => {
            let target = &run.program[event.term];
            let name =
                if target.kind.is_expression() { quoted(&run.program, event.term) } else { "a name".into() };
            format!("set {name} to {}{}", described(value), turn(run, id))
        }
        // Its picture is from when it was next seen, perhaps closed.
        (Action::Mutated, _, Some(value)) if matches!(value.kind, ValueKind::File | ValueKind::Iterator) => {
            return None;
        }
        (Action::Mutated, _, Some(value)) if value.length.is_none() => {
            format!("left the object as {}", shown(value))
        }
        (Action::Mutated, _, Some(value)) => format!("left the {} as {}", value.type_name, shown(value)),
        (Action::Evaluated, Kind::AugAssign, Some(value)) if event.term == term => {
            format!("gave {}{}{when}", described(value), turn(run, id))
        }
        (_, Kind::Break, _) if event.turn > 0 => {
            format!("ended the loop on its turn {}", grouped(event.turn.into()))
        }
        (_, kind, _) if kind.is_statement() && profile.count <= 1 => return None,
        (_, Kind::Attribute, Some(value)) if value.text == run.program.text(term) => return None,
        (_, Kind::Name, Some(value))
            if value.kind == ValueKind::Class && value.text.contains(node.name()) =>
        {
            return None;
        }
        (_, kind, _) if kind.is_statement() => format!("ran {}", times(profile.count)),
        (_, Kind::Call, Some(value)) if value.kind == ValueKind::None && is_unused => {
            let pieces = run.recording.printed.iter().filter(|piece| piece.call == id);
            match pieces.map(|piece| piece.text.as_str()).collect::<String>() {
                text if text.is_empty() => return ran,
                text => format!("printed \"{}\"{when}", truncate(&clean(&text), VALUE_WIDTH)),
            }
        }
        (Action::Bound | Action::Stored, _, Some(value)) if node.context == Context::Store => {
            format!("was set to {}{}", described(value), turn(run, id))
        }
        (_, Kind::Name | Kind::Attribute, Some(value)) => {
            format!("held {}{}", described(value), turn(run, id))
        }
        (_, _, Some(value)) => format!("gave {}{}{when}", described(value), turn(run, id)),
        (_, _, None) => return ran,
    })
}

/// Whether a `return` or `continue` works nothing out, so that all there is to tell is why it ran.
fn is_bare_jump(run: &Run, term: TermId) -> bool {
    let node = &run.program[term];
    matches!(node.kind, Kind::Return | Kind::Continue)
        && node.children.iter().all(|&part| run.program[part].kind == Kind::Constant)
}

fn because(run: &Run, id: EventId) -> Option<String> {
    let choice = run.recording[id].linked(Reason::Control).next()?;
    let Event { term, value, .. } = &run.recording[choice];
    let way = value.as_ref().filter(|_| run.program[*term].kind == Kind::If)?.text.to_lowercase();
    let at = place(&run.program, run.program[*term].span);
    Some(format!("ran because {} on {at} was {way}{}", quoted(&run.program, *term), when(run, choice)))
}

/// `exit()` works by raising, so it did not fail, and an `except` can catch it.
fn attempt_to_end(run: &Run, id: EventId) -> Option<String> {
    let event = &run.recording[id];
    (event.action == Action::Raised && run.program.calls_exit(event.term)).then_some(())?;
    match run.recording.swallowed.iter().find(|error| error.raised == id) {
        Some(error) => (error.type_name == "SystemExit").then(|| {
            let handler = place(&run.program, run.program[run.recording[error.caught].term].span);
            format!("tried to end the program, and the `except` on {handler} stopped that")
        }),
        None if run.exception.is_none() => Some("ended the program".into()),
        None => (run.recording.failure != Some(id)).then(|| "began to end the program".into()),
    }
}

fn has_failed_with(run: &Run, id: EventId, is_kind: fn(ExceptionKind) -> bool) -> bool {
    run.recording.failure == Some(id) && run.exception.as_ref().is_some_and(|error| is_kind(error.kind()))
}

fn decisions(run: &Run, choice: TermId, event: &Event, when: &str) -> String {
    // It is counted when it begins, and an error in its condition can end it before it decides.
    let profile = run.recording.profile(choice);
    let decided = match run.recording.dropped {
        0 => profile.events.iter().filter(|&&id| run.recording[id].action == Action::Decided).count() as u64,
        _ => profile.count,
    };
    let (taken, times) = (profile.taken, count(decided, "time"));
    let way = if taken == 0 { "false" } else { "true" };
    let example = if when.is_empty() { String::new() } else { format!(", even{when}") };
    match &event.value {
        _ if decided == 0 => "never got to the end of its condition".into(),
        _ if decided == 1 => format!("was {way}{when}"),
        _ if decided == 2 && taken != 1 => format!("was {way} both times{example}"),
        _ if taken == 0 || taken >= decided => format!("was {way} all {times}{example}"),
        Some(value) if event.action == Action::Decided && !when.is_empty() => {
            format!("was true {} of {times}, and was {}{when}", grouped(taken), value.text.to_lowercase())
        }
        _ => format!("was true {} of {times}", grouped(taken)),
    }
}

fn function_use(run: &Run, function: TermId, id: EventId) -> String {
    let event = &run.recording[id];
    let calls = run.recording.calls.iter().filter(|call| call.scope == function).count();
    match (event.action, &event.value) {
        (Action::Returned, _) if event.term == function && run.program[function].name() != "__init__" => {
            "reached its end without a `return`, so it gave None".into()
        }
        (Action::Bound, Some(value)) if run.program[event.term].kind == Kind::Arg => {
            format!("was called with {} as {}", quoted(&run.program, event.term), described(value))
        }
        _ if calls == 0 => "was defined, but its body did not run this time".into(),
        _ if run.recording.dropped > 0 => "was defined and called".into(),
        _ => format!("was called {}", times(calls as u64)),
    }
}
