//! The catalogue of beginner mistakes, a folder for each topic.
//!
//! An entry owns all that is known about one kind of error. What it recognises is evidence for the
//! model, never a rule that overrides the ranking.

mod advice;
mod classes;
mod conditions;
mod containers;
mod errors;
mod files;
mod functions;
pub(crate) mod kit;
mod labels;
mod loops;
mod names;
mod output;
mod positions;
mod punctuation;
mod surroundings;
mod syntax_errors;
#[cfg(test)]
mod testing;
mod values;
mod variations;

pub(crate) use advice::advice;
pub(crate) use surroundings::{Explained, explain_without_blame};
pub(crate) use syntax_errors::{SyntaxErrors, syntax_errors};
pub(crate) use variations::variations;

pub(crate) use kit::entry::Mistake;
pub(crate) use kit::found::Finding;
pub(crate) use kit::scene::Scene;

use kit::{difference, prelude};

/// Each topic, under the name of its folder.
const TOPICS: &[(&str, kit::entry::Topic)] = &[
    ("names", names::TOPIC),
    ("values", values::TOPIC),
    ("conditions", conditions::TOPIC),
    ("loops", loops::TOPIC),
    ("positions", positions::TOPIC),
    ("containers", containers::TOPIC),
    ("functions", functions::TOPIC),
    ("classes", classes::TOPIC),
    ("files", files::TOPIC),
    ("errors", errors::TOPIC),
    ("punctuation", punctuation::TOPIC),
    ("output", output::TOPIC),
];

pub(crate) fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    TOPICS.iter().flat_map(|(_, files)| files.iter().copied().flatten())
}

/// All findings, strongest first, none in a test file.
pub(crate) fn recognise(scene: &Scene) -> Vec<Finding> {
    let mut findings = sightings(scene);
    labels::align(&scene.run.program, &mut findings);
    findings
}

/// The findings as the entries place them.
fn sightings(scene: &Scene) -> Vec<Finding> {
    let mut findings = ask_every_entry(scene);
    findings.extend(errors::hidden::behind_except(scene, ask_every_entry));
    findings.retain(|finding| !scene.run.program.file_of(finding.term).is_test);
    findings.sort_by(|first, second| second.strength.total_cmp(&first.strength));
    findings
}

fn ask_every_entry(scene: &Scene) -> Vec<Finding> {
    let mut findings = Vec::new();
    for mistake in catalogue() {
        let found = (mistake.recognise)(scene).unwrap_or_default().findings;
        findings.extend(found.into_iter().map(|finding| Finding { mistake: mistake.name.into(), ..finding }));
    }
    findings
}
