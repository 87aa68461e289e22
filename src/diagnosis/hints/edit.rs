//! The fourth rung: a small edit, and what happened when it was tried.

use crate::blame::Evidence;
use crate::experiments::{Effect, Experiment};
use crate::mistakes::Finding;
use crate::syntax::{TermId, as_diff};

/// Below this strength, a finding's fix is offered as a guess.
const SURE: f32 = 0.6;

pub(super) fn of(evidence: &Evidence, term: TermId, finding: Option<&Finding>) -> String {
    let program = &evidence.scene.run.program;
    // An entry may blame several terms for one mistake, and keep the edit with only one of them.
    let is_akin = |other: &&Finding| {
        finding.is_some_and(|own| own.mistake == other.mistake && own.observation == other.observation)
    };
    let kin = finding.into_iter().chain(evidence.findings.iter().filter(is_akin));
    let fixes: Vec<_> = kin.flat_map(|finding| &finding.fixes).collect();
    let rank = |tried: &Experiment| fixes.iter().position(|&fix| *fix == tried.proposal.edits);
    let here = |tried: &&Experiment| {
        rank(tried).is_some() || program[tried.proposal.term].span == program[term].span
    };
    let tried: Vec<_> = evidence.experiments.into_iter().flatten().filter(here).collect();
    let merit = |tried: &Experiment| match (tried.effect, rank(tried).is_some()) {
        (Effect::Cured, true) => Some(0),
        // A missing check is meant to skip the failing line. Without tests, a guess is no better.
        (Effect::Silenced, true) if evidence.tests.is_none() => Some(1),
        (Effect::Cured, false) => Some(2),
        (Effect::Further, true) => Some(3),
        (Effect::Further, false) => Some(4),
        _ => None,
    };
    let best =
        tried.iter().filter(|tried| merit(tried).is_some()).min_by_key(|tried| (merit(tried), rank(tried)));

    if let Some(best) = best {
        let is_sure = match evidence.tests {
            Some(_) => best.effect == Effect::Cured && rank(best).is_some(),
            None => {
                rank(best).is_some() && evidence.findings.iter().filter(is_akin).any(|it| it.strength >= SURE)
            }
        };
        let caution =
            if is_sure { "" } else { " That edit is a guess, so check that it does what you meant." };
        return format!(
            "Try this edit:\n{}\n{}{caution}",
            as_diff(program, &best.proposal.edits),
            result(best)
        );
    }
    "No small edit that was tried here helped.".into()
}

fn result(tried: &Experiment) -> String {
    format!("When that was tried on a copy, {}.", tried.account.trim_end_matches('.'))
}
