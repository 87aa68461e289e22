//! The ladder of hints for one suspect: where to look, the value and where it came from, why,
//! and an edit. The catalogue speaks where it knows the mistake, and the trail where it does not.

mod edit;
mod idea;
mod observation;

pub(super) use observation::printed;

use crate::blame::Evidence;
use crate::experiments::Effect;
use crate::mistakes::Finding;
use crate::run::EventId;
use crate::slice::label;
use crate::syntax::{Program, TermId, place};

pub(super) fn ladder(evidence: &Evidence, term: TermId, event: Option<EventId>) -> Vec<String> {
    let (scene, program) = (&evidence.scene, &evidence.scene.run.program);
    let finding = finding_for(evidence, term);
    let (observation, why) = match finding {
        Some(finding) => {
            (finding.observation.clone(), format!("{} {}", finding.question, finding.explanation))
        }
        None => (observation::of(scene, term, event), idea::of(scene, term, event)),
    };
    let look = format!("Look at {} on {}.", quoted(program, term), place(program, program[term].span));
    vec![look, observation, why, edit::of(evidence, term, finding)]
}

/// The finding at a term whose fix cured the program, or else the strongest there.
pub(super) fn finding_for<'a>(evidence: &Evidence<'a>, term: TermId) -> Option<&'a Finding> {
    let program = &evidence.scene.run.program;
    let here = || evidence.findings.iter().filter(|finding| program[finding.term].span == program[term].span);
    let cured = |finding: &&Finding| {
        let mut experiments = evidence.experiments.into_iter().flatten();
        experiments
            .any(|tried| tried.effect == Effect::Cured && finding.fixes.contains(&tried.proposal.edits))
    };
    here().find(cured).or_else(|| here().next())
}

fn quoted(program: &Program, node: TermId) -> String {
    format!("`{}`", label(program, node))
}
