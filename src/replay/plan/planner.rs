//! The planner's state, and the few moves from which every plan is made.

use rustc_hash::FxHashMap;

use super::{Change, Code, Gate, Key, Label, Op, Probe, ScopeId, Signal, Step, Template, Written};
use crate::syntax::{Program, TermId};

/// One level of lexical scope. A comprehension's variables get slots in the scope around it.
pub(super) struct Level {
    pub(super) scope: ScopeId,
    pub(super) is_comprehension: bool,
    pub(super) slots: FxHashMap<String, u32>,
    pub(super) globals: Vec<String>,
}

/// A `break`, `continue` or `return` that leaves one of these runs it or ends at it.
#[derive(Clone, Copy)]
pub(super) enum Enclosing {
    Loop { term: TermId, head: Label, end: Label },
    Finally(Label),
    Function { end: Label },
}

pub(super) struct Planner<'a> {
    pub(super) program: &'a Program,
    pub(super) code: &'a mut Code,
    pub(super) probes: Vec<Probe>,
    pub(super) levels: Vec<Level>,
    pub(super) enclosing: Vec<Enclosing>,
    pub(super) scope: ScopeId,
    /// For each `if` that has been asked about: what it could change, and whether it can be escaped.
    pub(super) branch_writes: FxHashMap<TermId, Box<[Written]>>,
    pub(super) branch_escapes: FxHashMap<TermId, bool>,
}

impl Planner<'_> {
    pub(super) fn emit(&mut self, term: TermId, gate: Gate, key: Key, step: Step) {
        if key != Key::NONE {
            self.code.resume_at.insert(key, self.code.ops.len() as u32);
        }
        self.code.ops.push(Op { term, key, gate, step });
    }

    /// An instruction that needs no record and cannot fail.
    pub(super) fn open(&mut self, term: TermId, step: Step) {
        self.emit(term, Gate::Open, Key::NONE, step);
    }

    /// One that can fail. A record of the same statement must follow, to show that it did not.
    pub(super) fn fallible(&mut self, term: TermId, step: Step) {
        self.emit(term, Gate::Fallible, Key::NONE, step);
    }

    pub(super) fn wait(&mut self, term: TermId, key: Key, step: Step) {
        self.emit(term, Gate::Waits, key, step);
    }

    pub(super) fn key(&mut self, term: TermId, signal: Signal) -> Key {
        self.code.owners[term.index()] = self.scope;
        Key::new(term, signal)
    }

    pub(super) fn label(&mut self) -> Label {
        self.code.labels.push(0);
        Label(self.code.labels.len() as u32 - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.ops.len() as u32;
    }

    pub(super) fn probe(
        &mut self,
        change: Change,
        term: TermId,
        field: &'static str,
        templates: Vec<Template>,
    ) {
        let root = self.program.file_of(term).root;
        self.probes.push(Probe { change, node: term.0 - root.0, field, templates });
    }

    pub(super) fn replace(&mut self, term: TermId, template: Template) {
        self.probe(Change::Replace, term, "", vec![template]);
    }

    /// Logs a mark once the statement is complete.
    pub(super) fn done(&mut self, statement: TermId) {
        let key = self.key(statement, Signal::Done);
        self.probe(Change::Follow, statement, "", vec![Template::mark(key)]);
        self.wait(statement, key, Step::Nothing);
    }
}
