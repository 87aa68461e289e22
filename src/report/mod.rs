//! The text and JSON views of a diagnosis.

mod excerpt;
mod json;
mod pictures;
mod text;

pub(crate) use json::json;
pub(crate) use pictures::{picture, statements_at};
pub(crate) use text::text;

use crate::diagnosis::Diagnosis;
use crate::oracle::Level;
use crate::slice::{Row, Trail};

fn up_to(ladder: &[String], rungs: u8) -> &[String] {
    &ladder[..ladder.len().min(rungs.into())]
}

fn is_distrusted(diagnosis: &Diagnosis) -> bool {
    diagnosis.verdict.as_ref().is_some_and(|verdict| verdict.level == Level::Distrust)
}

/// The way to the first suspect, or a wider view when the ranking is not to be trusted.
fn trail(diagnosis: &Diagnosis) -> Vec<Row> {
    let suspect = diagnosis.suspects.first().filter(|_| !is_distrusted(diagnosis));
    let path = |start| Trail::new(&diagnosis.run).path(start, suspect.map(|suspect| suspect.term));
    diagnosis.start.map(path).unwrap_or_default()
}
