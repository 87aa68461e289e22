//! Dividing a program into basic blocks, and noting which tests reached each.

use std::collections::BTreeSet;

use super::scores::{Block, Spectrum};
use crate::syntax::{Kind, Program, Role, TermId};

/// By file and line.
type Lines = BTreeSet<(String, u32)>;

impl Spectrum {
    /// Each test is whether it failed, and the lines that it reached. An exception can leave a block half
    /// way, so a block also ends where the coverage changes.
    pub(crate) fn new(program: &Program, tests: &[(bool, &Lines)]) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        for owner in program.ids().filter(|&id| !program.file_of(id).is_test) {
            let mut previous = None;
            for &statement in program[owner].children.iter().filter(|&&id| program[id].kind.is_statement()) {
                let reached: Vec<_> =
                    tests.iter().map(|(_, lines)| is_reached(program, statement, lines)).collect();
                let continues =
                    previous.replace(statement).is_some_and(|last| flows_into(program, last, statement));
                match blocks.last_mut().filter(|block| continues && block.reached == reached) {
                    Some(block) => block.statements.push(statement),
                    None => blocks.push(Block { statements: vec![statement], reached }),
                }
            }
        }
        blocks.sort_by_key(|block| block.statements[0]);
        Self { blocks, failed: tests.iter().map(|&(failed, _)| failed).collect() }
    }
}

fn is_reached(program: &Program, statement: TermId, lines: &Lines) -> bool {
    let (term, header, file) =
        (&program[statement], program.header(statement), &program.file_of(statement).name);
    let is_constant = term.kind == Kind::Expr && program[term.children[0]].kind == Kind::Constant;
    // These compile to nothing, at least in some versions, so what follows speaks for them.
    let follower = match term.kind {
        Kind::While | Kind::Try => program.child(statement, Role::Body),
        _ if is_constant || matches!(term.kind, Kind::Global | Kind::Nonlocal) => term
            .parent
            .and_then(|parent| program.children(parent, term.role).find(|&sibling| sibling > statement)),
        _ => None,
    };
    lines.range((file.clone(), header.line)..=(file.clone(), header.end_line)).next().is_some()
        || follower.is_some_and(|follower| is_reached(program, follower, lines))
}

/// Whether `next` always follows `last`, and nothing else leads to it.
fn flows_into(program: &Program, last: TermId, next: TermId) -> bool {
    use Kind::*;
    let (last, next) = (&program[last], &program[next]);
    let branches = last.kind.is_compound() && !matches!(last.kind, FunctionDef | AsyncFunctionDef | ClassDef);
    last.role == next.role
        && !branches
        && !matches!(last.kind, Return | Raise | Break | Continue)
        && !next.kind.is_loop()
}
