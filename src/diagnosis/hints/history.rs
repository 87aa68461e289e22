//! Where a suspect's value came from, and how it reached the failure.

use super::phrases::quoted;
use crate::run::{Action, Ending, EventId, Reason, Run};
use crate::syntax::place;

/// Where a value was made, and what last changed it.
pub(super) fn history(run: &Run, id: EventId) -> impl Iterator<Item = String> {
    origin(run, id).into_iter().chain(last_change(run, id))
}

fn last_change(run: &Run, id: EventId) -> Option<String> {
    let change = &run.recording[run.recording.last_change(id)?];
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
pub(super) fn arrival(run: &Run, id: EventId, start: EventId) -> Option<String> {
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
