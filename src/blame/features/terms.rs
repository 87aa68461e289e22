//! Which terms answer for a place.

use crate::syntax::{Kind, Program, TermId};

/// Terms with equal spans are one suspect: the expression stands for its statement.
pub(crate) fn representative(program: &Program, term: TermId) -> TermId {
    match program[term].children[..] {
        [only] if program[term].kind == Kind::Expr && program[only].span == program[term].span => only,
        _ => term,
    }
}
