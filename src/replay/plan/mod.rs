//! Turns terms into two things that must agree: the probes that Python inserts, and the
//! instructions with which the replay follows their records.
//!
//! Whatever can be inferred is not probed: constants, most names, and conditions, whose outcome
//! shows in the branch that runs next.

mod code;
mod definitions;
mod expressions;
mod names;
mod probe;
mod statements;
mod summary;
mod targets;

pub(super) use code::{
    CallSite, Code, Gate, Label, Op, Parameter, Place, ScopeId, ScopeKind, Source, Step, Symbol, Variable,
    Written,
};
pub(crate) use probe::{Change, Key, Probe, Signal, Template};
pub(super) use summary::{Builtin, Method};

use crate::syntax::{FileId, Program, TermId};
use names::Level;

/// A `break`, `continue` or `return` that leaves one of these runs it or ends at it.
#[derive(Clone, Copy)]
enum Enclosing {
    Loop { term: TermId, head: Label, end: Label },
    Finally(Label),
    Function { end: Label },
}

struct Planner<'a> {
    program: &'a Program,
    code: &'a mut Code,
    probes: Vec<Probe>,
    levels: Vec<Level>,
    enclosing: Vec<Enclosing>,
    scope: ScopeId,
}

/// Adds a file to `code` and returns its probes. An `expression` file is run by `eval`.
pub(super) fn plan(program: &Program, code: &mut Code, file: FileId, expression: bool) -> Vec<Probe> {
    code.owners.resize(program.terms.len(), ScopeId::OUTSIDE);
    let (probes, levels, enclosing) = Default::default();
    let mut planner = Planner { program, code, probes, levels, enclosing, scope: ScopeId::OUTSIDE };
    planner.module(program.file(file).root, expression);
    planner.probes
}

impl Planner<'_> {
    fn emit(&mut self, term: TermId, gate: Gate, key: Key, step: Step) {
        if key != Key::NONE {
            self.code.resume_at.insert(key, self.code.ops.len() as u32);
        }
        self.code.ops.push(Op { term, key, gate, step });
    }

    /// An instruction that needs no record and cannot fail.
    fn open(&mut self, term: TermId, step: Step) {
        self.emit(term, Gate::Open, Key::NONE, step);
    }

    /// One that can fail. A record of the same statement must follow, to show that it did not.
    fn fallible(&mut self, term: TermId, step: Step) {
        self.emit(term, Gate::Fallible, Key::NONE, step);
    }

    fn wait(&mut self, term: TermId, key: Key, step: Step) {
        self.emit(term, Gate::Waits, key, step);
    }

    fn key(&mut self, term: TermId, signal: Signal) -> Key {
        self.code.owners[term.index()] = self.scope;
        Key::new(term, signal)
    }

    fn label(&mut self) -> Label {
        self.code.labels.push(0);
        Label(self.code.labels.len() as u32 - 1)
    }

    fn place(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.ops.len() as u32;
    }

    fn probe(&mut self, change: Change, term: TermId, field: &'static str, templates: Vec<Template>) {
        let root = self.program.file_of(term).root;
        self.probes.push(Probe { change, node: term.0 - root.0, field, templates });
    }

    fn replace(&mut self, term: TermId, template: Template) {
        self.probe(Change::Replace, term, "", vec![template]);
    }

    /// Logs a mark once the statement is complete.
    fn done(&mut self, statement: TermId) {
        let key = self.key(statement, Signal::Done);
        self.probe(Change::Follow, statement, "", vec![Template::mark(key)]);
        self.wait(statement, key, Step::Nothing);
    }
}
