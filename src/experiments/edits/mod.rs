//! The general edits that the search tries: replace, wrap, unwrap, swap, insert, delete and move.
//!
//! These files only say what could be written at a place. How likely a student is to have meant it is
//! learnt, from each edit's `kind` and `traits`, so those must never quote the program.

mod calls;
mod conditions;
mod literals;
mod pantry;
mod site;
mod statements;
mod symptoms;
mod text;
mod values;

pub(super) use pantry::Pantry;

use super::proposal::Proposal;
use crate::mistakes::kit::prelude::*;
use site::Site;

/// Every edit of a statement and of the expressions in it, short of the statements nested in it.
pub(super) fn of_statement<'a>(pantry: &Pantry<'a>, statement: Node<'a>) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for node in statement.subtree().filter(|node| node.kind.is_term() && node.statement() == statement) {
        let site = &mut Site::new(pantry, node, &mut proposals);
        if node.kind.is_statement() {
            statements::offer(site);
            conditions::offer_branches(site);
        } else if !matches!(node.role, Role::Annotation | Role::Returns | Role::DecoratorList) {
            values::offer(site);
            literals::offer(site);
            text::offer(site);
            calls::offer(site);
            conditions::offer(site);
        }
        values::offer_operators(site);
    }
    proposals
}
