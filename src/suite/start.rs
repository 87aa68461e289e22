//! The event from which to slice, when a test has failed.

use super::assertion;
use super::compare::Difference;
use super::outcome::{TestOutcome, TestResult};
use super::test::{Judgement, Test};
use crate::run::{Action, EventId, Reason, Run};
use crate::sandbox::has_word;
use crate::slice::Slice;
use crate::syntax::{Kind, Program, Role, TermId};

/// Fills in `start`, and for an assertion also `given`, `expected` and `actual`.
pub(super) fn describe(result: &mut TestResult, test: &Test, traced: &Judgement, run: &Run) {
    result.start = match (traced.outcome, &run.exception) {
        (TestOutcome::Wrong, None) => wrong_output(run, traced.difference, result),
        (TestOutcome::Wrong, Some(_)) if test.expected.is_empty() => {
            assertion::describe(result, run);
            captured_output(run, result).or(run.recording.failure)
        }
        (TestOutcome::Crashed, Some(exception)) => {
            if result.outcome == TestOutcome::Wrong {
                result.outcome = TestOutcome::Crashed;
                result.actual = format!("{}: {}", exception.type_name, exception.message);
            }
            captured_output(run, result).or(run.recording.failure)
        }
        _ => run.recording.failure,
    };
}

/// A test that captures output gets it by a way that no trace follows. If the failure owes nothing to the
/// student's code, this is the latest piece printed that shows in what came and not in what should have.
fn captured_output(run: &Run, result: &TestResult) -> Option<EventId> {
    let (program, recording) = (&run.program, &run.recording);
    let is_students = |id: EventId| !program.file_of(recording[id].term).is_test;
    let is_work =
        |id: EventId| is_students(id) && !matches!(recording[id].action, Action::Bound | Action::Entered);
    if Slice::new(program, recording, &[recording.failure?]).events.iter().any(|&(id, _)| is_work(id)) {
        return None;
    }
    let latest = (0..recording.events.len() as u32).rev().map(EventId);
    let mut calls = latest.filter(|&id| is_students(id) && is_output_call(program, recording[id].term));
    let said = run.exception.as_ref().map_or("", |exception| &exception.message);
    let is_wrong = |id: &EventId| {
        let text = recording[*id].value.as_ref().map_or("", |value| value.text.trim_matches(['\'', '"']));
        !text.is_empty()
            && !has_word(&result.expected, text)
            && (result.actual.contains(text) || said.contains(text))
    };
    let wrong = calls.clone().flat_map(|call| recording[call].linked(Reason::Operand)).find(is_wrong);
    wrong.or_else(|| calls.next())
}

fn wrong_output(run: &Run, difference: Option<Difference>, result: &TestResult) -> Option<EventId> {
    let printed = &run.recording.printed;
    let piece = match difference {
        Some(Difference::At(index)) => printed.iter().rfind(|piece| piece.offset <= index as u64),
        _ => None,
    };
    // A prompt that ends without a space only looks like a word that stopped short.
    let piece = piece.filter(|piece| !(piece.is_prompt && result.expected.starts_with(&result.actual)));
    let shown = shown_value(run);
    // An example's own value is written by the interpreter, not by a `print`.
    let is_print = |call: EventId| is_output_call(&run.program, run.recording[call].term);
    match piece {
        Some(piece) if shown.is_none() || is_print(piece.call) => Some(piece.event),
        Some(_) => shown,
        None => missing_output(run, shown),
    }
}

/// Output that never came: the last decision that passed over a `print`, or else the nearest thing.
fn missing_output(run: &Run, shown: Option<EventId>) -> Option<EventId> {
    let (program, recording) = (&run.program, &run.recording);
    let last_piece = recording.printed.last();
    let first = last_piece.map_or(0, |piece| piece.call.0);
    let latest = (first..recording.events.len() as u32).rev().map(EventId);
    let decisions = latest.clone().filter(|&id| recording[id].action == Action::Decided);
    let guards_output = |id: &EventId| {
        let Some(statement) = program.statement_of(recording[*id].term) else { return false };
        let mut prints = program.subtree(statement).filter(|&term| is_output_call(program, term));
        // A loop that turned and never printed was held back by a choice inside it.
        let has_turned = program[statement].kind.is_loop() && recording.profile(statement).taken > 0;
        prints.any(|print| !has_turned || recording.profile(print).count > 0)
    };
    let nearest =
        || decisions.clone().next().or(last_piece.map(|piece| piece.event)).or(latest.clone().next());
    decisions.clone().find(guards_output).or(shown).or_else(nearest)
}

fn is_output_call(program: &Program, term: TermId) -> bool {
    program[term].kind == Kind::Call && matches!(program.callee_name(term), Some("print" | "write"))
}

/// The value of the last doctest example, if that is an expression.
fn shown_value(run: &Run) -> Option<EventId> {
    let program = &run.program;
    let example = program.files.iter().rfind(|file| file.is_test)?;
    let statement = program.children(example.root, Role::Body).last()?;
    let value = program.child(statement, Role::Value).filter(|_| program[statement].kind == Kind::Expr)?;
    run.recording.profile(value).events.last().copied()
}
