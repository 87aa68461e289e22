//! Which terms answer for a place or an edit.

use crate::syntax::{Edit, FileId, Kind, Program, TermId};

/// Terms with equal spans are one suspect: the expression stands for its statement.
pub(crate) fn representative(program: &Program, term: TermId) -> TermId {
    match program[term].children[..] {
        [only] if program[term].kind == Kind::Expr && program[only].span == program[term].span => only,
        _ => term,
    }
}

/// The terms that the tree diff would label if `edits` were the fix. Only the script is compared,
/// and only a short one, because this is done for many edits.
pub(super) fn touched_by(program: &Program, edits: &[Edit]) -> Vec<TermId> {
    const MOST_NODES: u32 = 3000;
    let parsed = |text: &str| {
        let mut alone = Program::default();
        crate::syntax::parse(&mut alone, "", text).ok().map(|_| alone)
    };
    let compare = || {
        let script = program.files.first().filter(|script| program[script.root].end.0 <= MOST_NODES)?;
        let after = parsed(&crate::syntax::apply_edits(program, FileId::SCRIPT, edits)?)?;
        let terms = program.terms[..program[script.root].end.index()].to_vec();
        Some(crate::syntax::changed_terms(&Program { files: vec![script.clone()], terms }, &after))
    };
    compare().unwrap_or_default()
}
