//! The moment at which a failing run and its cured copy part ways, which tells one turn of a loop from the rest.

use super::experiment::Experiment;
use super::search::edited;
use crate::run::{Action, EventId, Run};
use crate::sandbox::Pool;
use crate::suite::Results;
use crate::syntax::Kind;

/// The first decision that the edit sends the other way, if its statement or an `if` ran many times.
pub(super) fn turning_point(pool: &Pool, results: &Results, cure: &Experiment) -> Option<EventId> {
    let run = results.first_failure()?.run.as_ref()?;
    let is_repeated = |id| run.program[id].kind == Kind::If && run.recording.profile(id).count > 1;
    let statement = run.program.statement_of(cure.proposal.term)?;
    let has_turns = run.recording.profile(statement).count > 1 || run.program.ids().any(is_repeated);
    (has_turns && run.recording.dropped == 0).then_some(())?;
    let copy = edited(&run.program, &results.scratch, &cure.proposal.edits)?;
    first_difference(run, &results.trace_failure_again(pool, &copy)?)
}

fn first_difference(before: &Run, after: &Run) -> Option<EventId> {
    // With a branch more or less, the two runs' decisions are not the same ones.
    let deciders = |run: &Run| {
        let kinds = run.program.terms.iter().map(|term| term.kind);
        kinds.filter(|&kind| kind.is_loop() || matches!(kind, Kind::If | Kind::MatchCase)).count()
    };
    (deciders(before) == deciders(after)).then_some(())?;
    decisions(before).zip(decisions(after)).find(|(old, new)| old.1 != new.1).map(|((id, _), _)| id)
}

fn decisions(run: &Run) -> impl Iterator<Item = (EventId, bool)> {
    run.recording.events.iter().zip(0..).filter_map(|(event, id)| match event.action {
        Action::Turned => Some((EventId(id), true)),
        Action::Decided => Some((EventId(id), event.value.as_ref()?.number == Some(1.0))),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tracer::trace_source;

    #[test]
    fn runs_part_at_the_first_decision_that_differs() {
        let run = |test| trace_source(&format!("for c in 'queue':\n    if {test}:\n        print(c)\n"), "");
        let before = run("c not in 'u'");
        let parting = first_difference(&before, &run("c not in 'ue'")).unwrap();
        assert_eq!(before.recording[parting].turn, 3);
        assert_eq!(first_difference(&before, &run("c != 'u'")), None);
    }
}
