//! What both reports show of a diagnosis.

use crate::diagnosis::Diagnosis;
use crate::oracle::Level;
use crate::slice::{Row, Trail};

pub(super) fn up_to(ladder: &[String], rungs: u8) -> &[String] {
    &ladder[..ladder.len().min(rungs.into())]
}

pub(super) fn is_distrusted(diagnosis: &Diagnosis) -> bool {
    diagnosis.verdict.as_ref().is_some_and(|verdict| verdict.level == Level::Distrust)
}

/// The way to the first suspect, or a wider view when the ranking is not to be trusted.
pub(super) fn trail(diagnosis: &Diagnosis) -> Vec<Row> {
    let suspect = diagnosis.suspects.first().filter(|_| !is_distrusted(diagnosis));
    let (trail, telling) = (Trail::new(&diagnosis.run), suspect.and_then(|suspect| suspect.event));
    let path = |start| trail.marked(trail.path(start, suspect.map(|suspect| suspect.term), telling));
    diagnosis.start.map(path).unwrap_or_default()
}
