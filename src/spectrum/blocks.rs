//! Dividing a program into basic blocks, and noting which tests reached each.

use std::collections::HashMap;

use super::{Block, Spectrum};
use crate::run::Run;
use crate::syntax::{Kind, Program, TermId};

/// The nodes that one test reached. Tests load modules in different orders, so it goes by file.
pub(crate) struct Coverage {
    reached: HashMap<String, Vec<bool>>,
    failed: bool,
}

impl Coverage {
    pub(crate) fn new(run: &Run, failed: bool) -> Self {
        let reached =
            |id: TermId| run.recording.profiles.get(id.index()).is_some_and(|profile| profile.count > 0);
        let files = run.program.files.iter().filter(|file| !file.is_test);
        let reached =
            files.map(|file| (file.name.clone(), run.program.subtree(file.root).map(reached).collect()));
        Self { reached: reached.collect(), failed }
    }

    fn reached(&self, program: &Program, statement: TermId) -> bool {
        let file = program.file_of(statement);
        self.reached.get(&file.name).and_then(|nodes| nodes.get(statement.index() - file.root.index()))
            == Some(&true)
    }
}

impl Spectrum {
    /// An exception can leave a block half way, so a block also ends where the coverage changes.
    pub(crate) fn new(program: &Program, tests: &[Coverage]) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        for owner in program.ids().filter(|&id| !program.file_of(id).is_test) {
            let mut previous = None;
            for &statement in program[owner].children.iter().filter(|&&id| program[id].kind.is_statement()) {
                let reached: Vec<_> = tests.iter().map(|test| test.reached(program, statement)).collect();
                let continues =
                    previous.replace(statement).is_some_and(|last| flows_into(program, last, statement));
                match blocks.last_mut().filter(|block| continues && block.reached == reached) {
                    Some(block) => block.statements.push(statement),
                    None => blocks.push(Block { statements: vec![statement], reached }),
                }
            }
        }
        blocks.sort_by_key(|block| block.statements[0]);
        Self { blocks, failed: tests.iter().map(|test| test.failed).collect() }
    }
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
