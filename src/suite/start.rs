//! What a test's run gave, and the event from which to slice if that was wrong.

use super::matching::{Difference, Expectation, Observed, closest};
use super::{TestOutcome, TestResult};
use crate::run::{Action, Ending, EventId, Run};
use crate::syntax::{FileId, Kind, Operator, Program, Role, TermId};

/// Past this many characters, the rest of what a test printed is not shown.
const LONGEST_ACTUAL: usize = 100_000;

/// Fills in `actual` and `start`, and for an assertion also `given` and `expected`.
pub(super) fn describe(result: &mut TestResult, expectation: &Expectation, run: &Run) {
    let comparison = closest(expectation.text(), &Observed::from(run));
    let printed: String = comparison.actual.chars().take(LONGEST_ACTUAL).collect();
    let ending = match (&run.exception, run.ending) {
        (Some(exception), _) if exception.message.is_empty() => exception.type_name.clone(),
        (Some(exception), _) => format!("{}: {}", exception.type_name, exception.message),
        (None, Ending::Stopped) => "(stopped: it was still running)".into(),
        (None, Ending::Killed(signal)) => format!("(ended by signal {signal})"),
        (None, _) => String::new(),
    };
    result.actual = match expectation {
        Expectation::Holds => ending,
        _ if printed.is_empty() || ending.is_empty() => printed + &ending,
        _ => format!("{printed}\n{ending}"),
    };
    result.start = match (result.outcome, expectation) {
        (TestOutcome::Passed | TestOutcome::Skipped, _) => None,
        (TestOutcome::Crashed | TestOutcome::Stopped, _) => run.recording.failure,
        (TestOutcome::Wrong, Expectation::Holds) => {
            describe_assertion(result, run);
            run.recording.failure
        }
        (TestOutcome::Wrong, _) => wrong_output(run, comparison.difference),
    };
}

fn wrong_output(run: &Run, difference: Option<Difference>) -> Option<EventId> {
    let printed = &run.recording.printed;
    let piece = match difference {
        Some(Difference::At(index)) => printed.iter().rfind(|piece| piece.offset <= index as u64),
        _ => None,
    };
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
        let statement = program.statement_of(recording[*id].term);
        statement
            .is_some_and(|statement| program.subtree(statement).any(|term| is_output_call(program, term)))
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

/// Shows a failed `assert a == b` or `assertEqual(a, b)` as a call, with both sides' values.
fn describe_assertion(result: &mut TestResult, run: &Run) {
    let program = &run.program;
    let place = run.exception.as_ref().and_then(|exception| exception.term);
    let Some(statement) = place.and_then(|term| program.statement_of(term)) else { return };
    result.expected = program.text(statement).lines().next().unwrap_or_default().into();
    let Some([mut actual, mut expected]) = equated(program, statement) else { return };
    if calls_script(program, expected) && !calls_script(program, actual) || program[actual].literal.is_some()
    {
        std::mem::swap(&mut actual, &mut expected);
    }
    let value = |term| run.recording.last_value(term).map(|value| value.text.clone());
    let wanted = value(expected).unwrap_or_else(|| program.text(expected).into());
    // Long values are cut short, perhaps before they differ.
    if let Some(came) = value(actual).filter(|came| *came != wanted) {
        (result.given, result.expected, result.actual) = (program.text(actual).into(), wanted, came);
    }
}

fn equated(program: &Program, statement: TermId) -> Option<[TermId; 2]> {
    let claim = program.child(statement, Role::Test).or(program.child(statement, Role::Value))?;
    let sides: Vec<_> = match program[claim].kind {
        Kind::Compare if matches!(program[claim].operators[..], [Operator::Eq | Operator::Is]) => {
            program[claim].children.clone()
        }
        Kind::Call => {
            let name = program.callee_name(claim)?;
            let equates = name.starts_with("assert") && name.ends_with("Equal");
            let denies = ["Not", "Less", "Greater"].iter().any(|word| name.contains(word));
            program.children(claim, Role::Args).filter(|_| equates && !denies).collect()
        }
        _ => return None,
    };
    sides.first_chunk().copied()
}

fn calls_script(program: &Program, side: TermId) -> bool {
    let defines = |name: &str| {
        let mut own = program.subtree(program.file(FileId::SCRIPT).root).map(|id| &program[id]);
        own.any(|term| matches!(term.kind, Kind::FunctionDef | Kind::ClassDef) && term.name() == name)
    };
    program
        .subtree(side)
        .filter(|&id| program[id].kind == Kind::Call)
        .filter_map(|call| program.callee_name(call))
        .any(defines)
}
