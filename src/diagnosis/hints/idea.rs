//! The third rung for a suspect that the catalogue does not know: a question about the term,
//! then the idea behind this kind of failure.

use super::observation::shown;
use super::quoted;
use crate::mistakes::Scene;
use crate::run::{Action, Ending, EventId};
use crate::syntax::{Kind, Role, TermId};

pub(super) fn of(scene: &Scene, term: TermId, event: Option<EventId>) -> String {
    format!("{} {}", question(scene, term, event), idea(scene))
}

fn question(scene: &Scene, term: TermId, event: Option<EventId>) -> String {
    let program = &scene.run.program;
    let (text, kind) = (quoted(program, term), program[term].kind);
    let Some(event) = event.map(|event| &scene.run.recording[event]) else {
        return format!("When did you mean {text} to run, and what has to happen first?");
    };
    match (event.action, &event.value) {
        (Action::Raised, _) if event.term == term => {
            format!("What does {text} need in order to work, and what did it get?")
        }
        _ if kind.is_loop() => format!("On which turn should {text} start, and on which should it stop?"),
        _ if kind == Kind::If => format!("For which values should {text} be true?"),
        _ if kind.is_function() => format!("What should {text} be given, and what should it hand back?"),
        _ if program[term].role == Role::Func => {
            format!("What does {text} do, and is that the job needed here?")
        }
        _ if kind == Kind::Constant => format!("Why {text} here, and what would another value change?"),
        (_, Some(value)) if kind.is_expression() && event.term == term => {
            format!("Work out by hand what {text} should be here. Is it {}?", shown(value))
        }
        _ if kind.is_expression() => format!("What is {text} given here, and is that what it expects?"),
        _ => format!("What should be true just after {text}, and is it?"),
    }
}

fn idea(scene: &Scene) -> &'static str {
    let exception = scene.run.exception.as_ref().map_or("", |exception| &exception.type_name);
    match exception {
        _ if scene.run.ending == Ending::Stopped => {
            "A loop ends only when its test turns false or a `break` or `return` runs, so each turn must bring that nearer."
        }
        "TypeError" => {
            "A TypeError means that an operation got a kind of value, or a number of values, that it cannot work with."
        }
        "ValueError" => {
            "A ValueError means that a value was of the right kind, but its content could not be used."
        }
        "IndexError" => {
            "Positions count from 0, so the last one is the length minus 1, and an empty sequence has none."
        }
        "KeyError" => {
            "A key can be looked up only after it was stored, and it must match exactly, in type and in spelling."
        }
        "AttributeError" => {
            "What may follow a dot depends on the kind of value before it, and must be spelt exactly."
        }
        "NameError" => {
            "A name exists only after a line that gives it a value has run, and only in that line's scope."
        }
        "UnboundLocalError" => {
            "A name that a function assigns anywhere is its own, and has no value until that assignment runs."
        }
        "ZeroDivisionError" => {
            "Nothing can be divided by zero, so the divisor is either wrong or needs a case of its own."
        }
        "RecursionError" => "Each call must come nearer to a case that returns without calling again.",
        "AssertionError" | "" => {
            "A wrong result starts at the first step whose value is not the one that you would work out by hand."
        }
        _ => "The line that fails is often only where a value that was made earlier gets used.",
    }
}
