//! Failures that get an explanation and no ranking.

use super::Diagnosis;
use crate::blame::Evidence;
use crate::experiments::{Effect, Experiment, Idea};
use crate::mistakes::{Explained, input_ran_out, no_display, not_written_yet};
use crate::os::{Cause, cause_of, signal_name};
use crate::run::{Ending, Run};
use crate::syntax::place;

impl Diagnosis {
    /// Explains a missing display, a signal, or a stop at a prompt.
    pub(crate) fn blameless_failure(&self) -> Option<Explained> {
        let hint = match self.run.ending {
            Ending::Killed(signal) => killed_by(signal),
            Ending::Stopped => stopped_at_prompt(&self.run)?,
            Ending::Crashed if !self.tests.is_empty() => return None,
            _ => return no_display(&self.run),
        };
        Some(Explained { span: None, hints: vec![hint] })
    }

    /// Explains input that ran out, or a function that is not written yet, unless a mistake accounts for it.
    pub(crate) fn explanation_unless_blamed(&self, evidence: &Evidence) -> Option<Explained> {
        let is_renamed = |tried: &Experiment| {
            tried.proposal.idea == Idea::Callee && tried.outcome.effect >= Effect::Nearer
        };
        match evidence.tests {
            _ if evidence.believed().any(Experiment::cures) || evidence.standing().next().is_some() => None,
            // A test's input is right by definition, so asking for more is the program's mistake.
            None => input_ran_out(&self.run),
            Some(_) if evidence.experiments.into_iter().flatten().any(is_renamed) => None,
            Some(_) => not_written_yet(&self.run),
        }
    }
}

/// Inside a loop it is the loop that is stopped, and that may well be at fault.
fn stopped_at_prompt(run: &Run) -> Option<String> {
    let term = run.recording[run.recording.failure?].term;
    let at = place(&run.program, run.program[term].span);
    let is_prompt = matches!(run.program.callee_name(term)?, "input" | "getpass");
    is_prompt.then(|| format!("The program was waiting for an answer on {at}, and had raised no error."))
}

fn killed_by(signal: i32) -> String {
    let cause = match cause_of(signal) {
        Cause::Killed => "The system often does this to a program that takes too much memory.",
        Cause::BrokeDown => "Python itself broke down, which very deep recursion or a library can cause.",
        Cause::ReachedLimit => "It reached a limit on time or on the size of a file.",
        Cause::Other => "Python had no chance to report an error.",
    };
    let name = signal_name(signal);
    format!("The program was ended by {name}. {cause} The trail shows the last step that was recorded.")
}
