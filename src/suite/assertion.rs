//! Telling a failed assertion as one call: what it was given, what should have come, and what did.

use super::outcome::TestResult;
use crate::run::{Action, EventId, Run};
use crate::syntax::{Kind, Operator, Program, Role, TermId};

/// How many variables deep a value is followed back to the call that made it.
const DEEPEST: usize = 4;

enum Wanted {
    Term(TermId),
    Text(&'static str),
}

pub(super) fn describe(result: &mut TestResult, run: &Run) {
    let program = &run.program;
    let place = run.exception.as_ref().and_then(|exception| exception.term);
    let Some(statement) = place.and_then(|term| program.statement_of(term)) else { return };
    result.expected = program.text(statement).lines().next().unwrap_or_default().into();
    let now = EventId(u32::MAX);
    let Some((mut actual, mut wanted)) = claim(program, statement) else { return };
    let is_students = |term| program.subtree(term).any(|part| call_behind(run, part, now).is_some());
    if let Wanted::Term(other) = wanted
        && (program[actual].literal.is_some() || (is_students(other) && !is_students(actual)))
    {
        (actual, wanted) = (other, Wanted::Term(actual));
    }
    let wanted = match wanted {
        Wanted::Term(term) => value_of(run, term, now).unwrap_or(program.text(term)),
        Wanted::Text(text) => text,
    };
    let given = spelt_out(run, actual, now, 0);
    if program[actual].kind != Kind::Name || given != program.text(actual) {
        result.given = given;
    }
    // Long values are cut short, perhaps before they differ.
    if let Some(came) = value_of(run, actual, now).filter(|came| *came != wanted) {
        (result.expected, result.actual) = (wanted.into(), came.into());
    }
}

/// The term that an assertion is about, and what it says that term is.
fn claim(program: &Program, statement: TermId) -> Option<(TermId, Wanted)> {
    if let Some(test) =
        program.child(statement, Role::Test).filter(|_| program[statement].kind == Kind::Assert)
    {
        return match (program[test].kind, &program[test].operators[..], &program[test].children[..]) {
            (Kind::Compare, [Operator::Eq | Operator::Is], &[left, right]) => {
                Some((left, Wanted::Term(right)))
            }
            (Kind::UnaryOp, [Operator::Not], &[operand]) => Some((operand, Wanted::Text("False"))),
            (Kind::Call | Kind::Name, ..) => Some((test, Wanted::Text("True"))),
            _ => None,
        };
    }
    let call = program.child(statement, Role::Value).filter(|&call| program[call].kind == Kind::Call)?;
    let mut arguments = program.children(call, Role::Args);
    let (first, name) = (arguments.next()?, program.callee_name(call)?.strip_prefix("assert")?);
    let denies = ["Not", "Less", "Greater"].iter().any(|word| name.contains(word));
    match name {
        "True" => Some((first, Wanted::Text("True"))),
        "False" => Some((first, Wanted::Text("False"))),
        "IsNone" => Some((first, Wanted::Text("None"))),
        _ if name == "Is" || (name.ends_with("Equal") && !denies) => {
            Some((first, Wanted::Term(arguments.next()?)))
        }
        _ => None,
    }
}

/// A term's text, with each of the test's variables replaced by the call that gave it, or else by its value.
fn spelt_out(run: &Run, term: TermId, before: EventId, depth: usize) -> String {
    let (program, node) = (&run.program, &run.program[term]);
    let is_variable = matches!(node.kind, Kind::Name | Kind::Attribute | Kind::Subscript);
    let is_argument = program
        .ancestors(term)
        .chain([term])
        .any(|outer| matches!(program[outer].role, Role::Args | Role::Keywords));
    let is_used =
        node.role == Role::Func || node.parent.is_some_and(|parent| program[parent].kind == Kind::Attribute);
    if is_variable && !is_used {
        let value = value_of(run, term, before);
        let call = call_behind(run, term, before).filter(|_| node.kind == Kind::Name && depth < DEEPEST);
        let is_unchanged =
            |call: &EventId| run.recording[*call].value.as_ref().map(|value| &*value.text) == value;
        if let Some(call) = call.filter(is_unchanged) {
            return spelt_out(run, run.recording[call].term, call, depth + 1);
        }
        let is_input = is_argument && program.ancestors(term).any(|outer| is_tested_call(program, outer));
        if let Some(value) = value.filter(|value| is_input && !value.starts_with('<')) {
            return value.into();
        }
    }
    let (source, mut at, mut text) = (&program.file_of(term).text, node.bytes.start, String::new());
    let mut children = node.children.clone();
    children.sort_by_key(|&child| program[child].bytes.start);
    let has_own_names = node.kind.is_comprehension() || matches!(node.kind, Kind::Lambda | Kind::JoinedStr);
    for child in children.into_iter().filter(|_| !has_own_names) {
        if let Some(between) = source.get(at..program[child].bytes.start) {
            text = text + between + &spelt_out(run, child, before, depth);
            at = program[child].bytes.end;
        }
    }
    text + source.get(at..node.bytes.end).unwrap_or_default()
}

fn is_tested_call(program: &Program, term: TermId) -> bool {
    program[term].kind == Kind::Call
        && program.callee_name(term).is_some_and(|name| !name.starts_with("assert"))
}

/// The call in test code, of a function of the student's, whose result a term held.
fn call_behind(run: &Run, term: TermId, before: EventId) -> Option<EventId> {
    let (program, recording) = (&run.program, &run.recording);
    let is_test = |id: &EventId| program.file_of(recording[*id].term).is_test;
    let copies: Vec<_> = recording.copies(event_of(run, term, before)?).collect();
    let returned = copies.iter().position(|id| recording[*id].action == Action::Returned && !is_test(id))?;
    let is_call = |id: &&EventId| program[recording[**id].term].kind == Kind::Call;
    copies[..returned].iter().find(is_call).copied()
}

fn event_of(run: &Run, term: TermId, before: EventId) -> Option<EventId> {
    let mut latest = run.recording.profile(term).events.iter().rev().copied();
    latest.find(|&id| id <= before && run.recording[id].action == Action::Evaluated)
}

fn value_of(run: &Run, term: TermId, before: EventId) -> Option<&str> {
    Some(&run.recording[event_of(run, term, before)?].value.as_ref()?.text)
}
