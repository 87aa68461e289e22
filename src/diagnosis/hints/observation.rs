//! The second rung for a suspect that the catalogue does not know: what the trace shows of it.

use super::deeds::{NOT_RUN, account, along_with, is_unfinished, what_it_did};
use super::history::{arrival, history};
use super::pattern::shortfall;
use super::phrases::{OPERANDS_NAMED, described, quoted, shown};
use crate::blame::endless;
use crate::mistakes::Scene;
use crate::run::{Action, EventId, Printed, Reason, Run};
use crate::syntax::{Kind, Program, Role, TermId, place};
use crate::text::words::{count, list};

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
        (_, Kind::Return) if did == NOT_RUN => return None,
        (_, Kind::Return) => format!("{own} is what the function handed back."),
        (_, kind) if kind == Kind::Assign || own == around => format!("{around} {did}."),
        _ => format!("{own} is part of {}, which {did}.", quoted(program, whole)),
    })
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
