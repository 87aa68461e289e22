//! The second rung for a suspect that the catalogue does not know: what the trace shows of it.

use std::iter::successors;

use super::pattern::shortfall;
use crate::blame::endless;
use crate::language::ExceptionKind::{self, EOFError};
use crate::mistakes::Scene;
use crate::run::{Action, CallId, Ending, Event, EventId, Printed, Profile, Reason, Run, Value, ValueKind};
use crate::slice::{Trail, label};
use crate::syntax::{Context, Kind, Program, Role, TermId, place};
use crate::text::cells::{clean, truncate};
use crate::text::words::{count, grouped, list, times};

const VALUE_WIDTH: usize = 40;
const OPERANDS_NAMED: usize = 3;

/// Nothing, if all that can be said of the term is that the run came by.
pub(super) fn of(scene: &Scene, term: TermId, event: Option<EventId>) -> Option<String> {
    let (run, program) = (scene.run, &scene.run.program);
    let is_head_of = |&repeat: &TermId| {
        term == repeat || (program[term].parent == Some(repeat) && program[term].kind.is_expression())
    };
    if let Some(repeat) = endless::running_loop(scene).filter(is_head_of) {
        return Some(endless_loop(scene, repeat));
    }
    if let Some(call) = program[term].parent.filter(|_| program[term].role == Role::Func) {
        // The call has the story, unless it is the name that could not be found.
        let has_failed = run.exception.as_ref().is_some_and(|error| error.term == Some(term));
        if !has_failed {
            return of(scene, call, along_with(scene, call, event));
        }
    }
    if let Some(whole) = whole_of(program, term) {
        return of_literal(scene, term, whole, along_with(scene, whole, event));
    }
    let mut sentences = vec![format!("{} {}.", opening(program, term), account(scene, term, event)?)];
    if let Some(event) =
        event.filter(|&id| program[term].kind.is_expression() && run.recording[id].term == term)
    {
        sentences.extend(history(run, event));
        sentences.extend(scene.start.and_then(|start| arrival(run, event, start)));
    }
    Some(sentences.join(" "))
}

fn opening(program: &Program, term: TermId) -> String {
    format!("On {}, {}", place(program, program[term].span), quoted(program, term))
}

/// `event` is of the whole that the literal is part of.
fn of_literal(scene: &Scene, term: TermId, whole: TermId, event: Option<EventId>) -> Option<String> {
    let program = &scene.run.program;
    let (own, around) = (opening(program, term), opening(program, whole));
    if let Some(said) = literal_use(scene, term) {
        return Some(format!("{own} {said}."));
    }
    let did = account(scene, whole, event)?;
    Some(match (event.and_then(|it| shortfall(scene.event(it))), program[whole].kind) {
        (Some(shortfall), _) => format!("{around} {did}. {shortfall}"),
        (_, Kind::Return) if did == "never ran" => return None,
        (_, Kind::Return) => format!("{own} is what the function handed back."),
        (_, kind) if kind == Kind::Assign || own == around => format!("{around} {did}."),
        _ => format!("{own} is part of {}, which {did}.", quoted(program, whole)),
    })
}

/// The execution of `term` that goes with an event of a part of it, or else the one nearest to the failure.
fn along_with(scene: &Scene, term: TermId, part: Option<EventId>) -> Option<EventId> {
    let is_along = |id: &EventId| {
        let (own, part) = (&scene.run.recording[*id], part.map(|part| &scene.run.recording[part]));
        part.is_some_and(|part| (part.call, part.turn) == (own.call, own.turn))
    };
    let later = scene.run.recording.profile(term).events.iter().copied().find(|&id| Some(id) >= part);
    later.filter(is_along).or_else(|| Trail::new(scene.run).nearest(scene.start, term))
}

/// What became of a literal that is a `case`, or is printed as it stands.
fn literal_use(scene: &Scene, term: TermId) -> Option<String> {
    let node = scene.node(term);
    if node.is_passed_to(&["print"]) && node.statement().count() > 0 && node.string().is_some() {
        return Some("is printed just as it is written".into())
            .filter(|_| !is_unfinished(scene.run, node.statement().id));
    }
    let case = node.ancestors().find(|it| it.role == Role::Pattern)?.parent()?;
    let tried = case.events().rfind(|it| it.action == Action::Decided)?;
    let subject = tried.part(case.parent()?.child(Role::Subject)?)?;
    let taken = if tried.number() == Some(1.0) { "taken" } else { "not taken" };
    Some(format!("is in a case that was {taken} for {}", described(subject.value()?)))
}

/// For a ladder that needs a second rung to reach its higher ones.
pub(super) fn barely(program: &Program, term: TermId) -> String {
    format!("On {}, the run came to {}.", place(program, program[term].span), quoted(program, term))
}

/// How long the loop had run, and what became of the variables that could end it.
fn endless_loop(scene: &Scene, repeat: TermId) -> String {
    let program = &scene.run.program;
    let turns = scene.start.map_or(0, |stop| scene.run.recording[stop].turn);
    let told = endless::drifts(scene, repeat).into_iter().take(OPERANDS_NAMED).map(|drift| {
        let (name, first, last) = (quoted(program, drift.name), shown(drift.first), shown(drift.last));
        match (drift.is_stuck, first == last) {
            (true, true) => format!("{name} stayed at {last}"),
            (true, false) => format!("{name} began at {first} and got stuck at {last}"),
            (false, _) => format!("{name} kept changing, from {first} to {last}"),
        }
    });
    let told: Vec<_> = told.collect();
    let drifts = if told.is_empty() { String::new() } else { format!(" Meanwhile {}.", list(&told)) };
    let at = place(program, program[repeat].span);
    format!("The loop on {at} was still going after {}.{drifts}", count(turns.into(), "turn"))
}

/// Code that is only written out has no story of its own, so the term around it is told of.
fn whole_of(program: &Program, term: TermId) -> Option<TermId> {
    let is_written = |node: TermId| {
        let is_fixed = |part: TermId| match program[part].kind {
            Kind::Call => program.callee_name(part) == Some("range"),
            Kind::Name => program[part].role == Role::Func,
            kind => matches!(
                kind,
                Kind::Constant | Kind::UnaryOp | Kind::Slice | Kind::List | Kind::Tuple | Kind::Set
            ),
        };
        program.subtree(node).all(is_fixed)
    };
    let whole = program.ancestors(term).find(|&outer| {
        !is_written(outer) && program[outer].kind != Kind::Slice && program[outer].role != Role::Func
    });
    whole.filter(|_| is_written(term)).and_then(|whole| program.term_of(whole))
}

/// What a term did, even if it never ran or never finished.
fn account(scene: &Scene, term: TermId, event: Option<EventId>) -> Option<String> {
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
        None if program[term].kind == Kind::Name => "was never reached",
        None => "never ran",
    };
    Some(words.into())
}

fn errors_caught(run: &Run, attempt: TermId) -> Option<String> {
    let term_of = |id: EventId| &run.program[run.recording[id].term];
    let has_failed = run.program.children(attempt, Role::Body).any(|it| is_unfinished(run, it));
    if let Some(error) = run.exception.as_ref().filter(|_| has_failed) {
        return error.kind().may_come_of_input().then(|| format!("let this {} through", error.type_name));
    }
    Some(match run.recording.swallowed.iter().rfind(|error| term_of(error.caught).parent == Some(attempt)) {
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
fn is_unfinished(run: &Run, term: TermId) -> bool {
    let Some(failure) = run.recording.failure.map(|id| &run.recording[id]) else { return false };
    let call = |id: CallId| run.recording.calls.get(id.0 as usize);
    let sites = successors(call(failure.call), |inner| call(inner.caller?)).filter_map(|call| call.site);
    sites.chain([failure.term]).any(|node| run.program.contains(term, node))
}

/// What a piece of output showed and where that came from, leaving out fixed text.
pub(in crate::diagnosis) fn printed(run: &Run, piece: &Printed) -> Vec<String> {
    let mut shown = vec![piece.event];
    if piece.event == piece.call {
        shown = run.recording[piece.call].linked(Reason::Operand).collect();
    }
    let told = |id: EventId| {
        let term = run.recording[id].term;
        let is_argument = run.program[term].role == Role::Args && run.program[term].kind != Kind::Constant;
        let did = what_it_did(run, term, id).filter(|_| is_argument)?;
        let did = format!("{} {did}.", quoted(&run.program, term));
        Some([did].into_iter().chain(history(run, id)).collect::<Vec<_>>().join(" "))
    };
    shown.into_iter().filter_map(told).collect()
}

fn what_it_did(run: &Run, term: TermId, id: EventId) -> Option<String> {
    let (node, event, profile) = (&run.program[term], &run.recording[id], run.recording.profile(term));
    let when = when(run, id);
    let ran = (!when.is_empty()).then(|| format!("ran{when}"));
    let is_unused = run.program.is_discarded(term);
    Some(match (event.action, node.kind, &event.value) {
        (Action::Raised, Kind::Raise, _) => "was reached, and raised its error".into(),
        (Action::Raised, Kind::Call, _)
            if matches!(run.program.callee_name(term), Some("exit" | "quit")) && run.exception.is_none() =>
        {
            "ended the program".into()
        }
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
            format!("was still going after {}", count(profile.taken, "turn"))
        }
        (Action::Stopped, ..) => "was still running".into(),
        (_, kind, _) if kind.is_loop() && profile.count > 1 && kind != Kind::While => {
            format!("made {} in all, over {}", count(profile.taken, "turn"), count(profile.count, "run"))
        }
        (_, kind, _) if kind.is_loop() => format!("made {}", count(profile.taken, "turn")),
        (_, Kind::If, _) => decisions(profile, event, &when),
        (_, Kind::FunctionDef | Kind::AsyncFunctionDef, _) => function_use(run, term, id),
        (_, Kind::Return, Some(value)) => format!("handed back {}", described(value)),
        (Action::Bound | Action::Stored, kind, Some(value)) if kind.is_statement() && !kind.is_compound() => {
            let target = &run.program[event.term];
            let name =
                if target.kind.is_expression() { quoted(&run.program, event.term) } else { "a name".into() };
            format!("set {name} to {}{}", described(value), turn(run, id))
        }
        (Action::Mutated, _, Some(value)) if value.length.is_none() => format!("changed {}", shown(value)),
        (Action::Mutated, _, Some(value)) => format!("left the {} as {}", value.type_name, shown(value)),
        (Action::Evaluated, Kind::AugAssign, Some(value)) if event.term == term => {
            format!("gave {}{}{when}", described(value), turn(run, id))
        }
        (_, Kind::Break, _) if event.turn > 0 => {
            format!("ended the loop on its turn {}", grouped(event.turn.into()))
        }
        (_, kind, _) if kind.is_statement() && profile.count <= 1 => return None,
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
            format!("was set to {}", described(value))
        }
        (_, Kind::Name | Kind::Attribute, Some(value)) => {
            format!("held {}{}", described(value), turn(run, id))
        }
        (_, _, Some(value)) => format!("gave {}{}{when}", described(value), turn(run, id)),
        (_, _, None) => return ran,
    })
}

fn has_failed_with(run: &Run, id: EventId, is_kind: fn(ExceptionKind) -> bool) -> bool {
    run.recording.failure == Some(id) && run.exception.as_ref().is_some_and(|error| is_kind(error.kind()))
}

fn decisions(profile: &Profile, event: &Event, when: &str) -> String {
    let (taken, times) = (profile.taken, count(profile.count, "time"));
    let way = if taken == 0 { "false" } else { "true" };
    let example = if when.is_empty() { String::new() } else { format!(", even{when}") };
    match &event.value {
        _ if profile.count <= 1 => format!("was {way}{when}"),
        _ if profile.count == 2 && taken != 1 => format!("was {way} both times{example}"),
        _ if taken == 0 || taken >= profile.count => format!("was {way} all {times}{example}"),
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
        (Action::Returned, _) if event.term == function => {
            "reached its end without a `return`, so it gave None".into()
        }
        (Action::Bound, Some(value)) if run.program[event.term].kind == Kind::Arg => {
            format!("was called with {} as {}", quoted(&run.program, event.term), described(value))
        }
        _ if calls == 0 => "was defined, but its body never ran".into(),
        _ if run.recording.dropped > 0 => "was defined and called".into(),
        _ => format!("was called {}", times(calls as u64)),
    }
}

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

/// Where a value was made, and what last changed it.
fn history(run: &Run, id: EventId) -> impl Iterator<Item = String> {
    origin(run, id).into_iter().chain(last_change(run, id))
}

fn last_change(run: &Run, id: EventId) -> Option<String> {
    // Reading a file or an iterator moves it on, which a student would not call a change.
    let is_changeable = |value: &&Value| !matches!(value.kind, ValueKind::File | ValueKind::Iterator);
    let object_of = |event: &Event| event.value.as_ref().filter(is_changeable)?.object;
    let object = object_of(&run.recording[id])?;
    let mut earlier = run.recording.events[..id.0 as usize].iter().rev();
    let change = earlier.find(|event| event.action == Action::Mutated && object_of(event) == Some(object))?;
    let changer = run.program.statement_of(change.term)?;
    Some(format!(
        "It was last changed on {}, by {}.",
        place(&run.program, run.program[changer].span),
        quoted(&run.program, changer)
    ))
}

fn origin(run: &Run, id: EventId) -> Option<String> {
    let made = &run.recording[run.recording.origin(id)];
    let (program, maker) = (&run.program, &run.program[made.term]);
    if program.statement_of(made.term) == program.statement_of(run.recording[id].term) {
        return None;
    }
    let at = place(program, maker.span);
    Some(match made.action {
        Action::Returned if maker.kind.is_function() => {
            format!("That came from {} on {at}, which ended without a `return`.", quoted(program, made.term))
        }
        Action::Evaluated if run.recording[id].value == made.value => {
            format!("That value was made on {at}, by {}.", quoted(program, made.term))
        }
        _ if run.recording[id].value.as_ref().is_some_and(|value| value.object.is_some()) => {
            format!("It started out on {at}.")
        }
        _ => format!("That value came from {at}."),
    })
}

/// How the value reached the failure, if it got there unchanged.
fn arrival(run: &Run, id: EventId, start: EventId) -> Option<String> {
    let carries = |&operand: &EventId| run.recording.copies(operand).any(|copy| copy == id);
    let operand = run.recording[start].linked(Reason::Operand).find(carries)?;
    let (program, failing) = (&run.program, run.recording[start].term);
    let ending = match (run.recording[start].action, run.ending) {
        (Action::Raised, Ending::Crashed) => ", and failed",
        _ => "",
    };
    let (user, at) = (quoted(program, failing), place(program, program[failing].span));
    Some(if operand == id {
        format!("Then {user} used it{ending}.")
    } else {
        let has_changed =
            last_change(run, operand).is_some() && run.recording[id].value != run.recording[operand].value;
        let what = if has_changed { "it after it had been changed" } else { "that same value" };
        format!("On {at}, {user} used {what}{ending}.")
    })
}

fn turn(run: &Run, id: EventId) -> String {
    let (program, event) = (&run.program, &run.recording[id]);
    // A `while` tests between its turns.
    let is_test = program.statement_of(event.term).is_some_and(|it| program[it].kind == Kind::While);
    let Some(repeat) = Trail::new(run).loop_of_turn(id).filter(|_| !is_test) else { return String::new() };
    let is_nested =
        program.ancestors(event.term).any(|outer| outer != repeat && program[outer].kind.is_loop());
    let which =
        if is_nested { format!(" on {}", place(program, program[repeat].span)) } else { String::new() };
    format!(" on turn {} of the loop{which}", grouped(event.turn.into()))
}

pub(in crate::diagnosis) fn quoted(program: &Program, node: TermId) -> String {
    format!("`{}`", label(program, node))
}

fn shown(value: &Value) -> String {
    truncate(&value.text, VALUE_WIDTH)
}

fn described(value: &Value) -> String {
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
