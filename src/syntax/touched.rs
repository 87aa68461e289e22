//! Which terms an edit changes.

use super::diff::changed_terms;
use super::edit::{Edit, apply_edits};
use super::parse::parse;
use super::program::Program;
use super::term::{FileId, TermId};

/// Only the script is compared, and only a short one, because this is done for many edits.
const MOST_NODES: u32 = 3000;

/// The terms that the tree diff would label if `edits` were the fix.
pub(crate) fn touched_by(program: &Program, edits: &[Edit]) -> Vec<TermId> {
    let compare = || {
        let script = program.files.first().filter(|script| program[script.root].end.0 <= MOST_NODES)?;
        let mut after = Program::default();
        parse(&mut after, "", &apply_edits(program, FileId::SCRIPT, edits)?).ok()?;
        let terms = program.terms[..program[script.root].end.index()].to_vec();
        Some(changed_terms(&Program { files: vec![script.clone()], terms }, &after))
    };
    compare().unwrap_or_default()
}
