//! Every entry, and the asking of them all.

use super::kit::entry::{Mistake, Topic};
use super::kit::found::Finding;
use super::kit::scene::Scene;
use super::kit::sightings::has_crashed;
use super::{classes, conditions, containers, errors, files, functions, labels};
use super::{loops, names, output, positions, punctuation, tables, values};

/// Each topic, under the name of its folder.
pub(super) const TOPICS: &[(&str, Topic)] = &[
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
    ("tables", tables::TOPIC),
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
pub(super) fn sightings(scene: &Scene) -> Vec<Finding> {
    let mut findings = ask_every_entry(scene);
    findings.extend(errors::hidden::behind_except(scene, ask_every_entry));
    findings.retain(|finding| !scene.run.program.file_of(finding.term).is_test);
    findings.sort_by(|first, second| second.strength.total_cmp(&first.strength));
    findings
}

fn ask_every_entry(scene: &Scene) -> Vec<Finding> {
    let mut findings = Vec::new();
    let is_of_tables = |name: &str| tables::TOPIC.iter().copied().flatten().any(|it| it.name == name);
    for mistake in catalogue() {
        let found = (mistake.recognise)(scene).unwrap_or_default().findings;
        findings.extend(found.into_iter().map(|finding| Finding { mistake: mistake.name.into(), ..finding }));
    }
    // The other entries speak of plain Python, whose rules a table does not follow.
    if has_crashed(scene) && findings.iter().any(|it| is_of_tables(&it.mistake) && it.strength >= 0.9) {
        findings.retain(|finding| is_of_tables(&finding.mistake));
    }
    findings
}
