//! The catalogue of beginner mistakes, a file for each family.
//!
//! An entry owns all that is known about one kind of error. What it recognises is evidence for the
//! model, never a rule that overrides the ranking.

mod crashes;
mod first_week;
pub(crate) mod kit;
mod labels;
mod logic;
#[cfg(test)]
mod testing;
mod variations;

pub(crate) use first_week::{Explained, explain_without_blame};
pub(crate) use variations::variations;

pub(crate) use kit::entry::Mistake;
pub(crate) use kit::found::Finding;
pub(crate) use kit::scene::Scene;

use kit::{difference, prelude, words};

pub(crate) fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    crashes::FAMILIES.iter().chain(logic::FAMILIES).copied().flatten()
}

/// All findings, strongest first, none in a test file.
pub(crate) fn recognise(scene: &Scene) -> Vec<Finding> {
    let mut findings = sightings(scene);
    labels::align(&scene.run.program, &mut findings);
    findings
}

/// The findings as the entries place them.
fn sightings(scene: &Scene) -> Vec<Finding> {
    let mut findings = Vec::new();
    for mistake in catalogue() {
        let found = (mistake.recognise)(scene).unwrap_or_default().findings;
        findings.extend(found.into_iter().map(|finding| Finding { mistake: mistake.name.into(), ..finding }));
    }
    findings.retain(|finding| !scene.run.program.file_of(finding.term).is_test);
    findings.sort_by(|first, second| second.strength.total_cmp(&first.strength));
    findings
}
