//! Turns terms into two things that must agree: the probes that Python inserts, and the
//! instructions with which the replay follows their records.
//!
//! Whatever can be inferred is not probed: constants, most names, and conditions, whose outcome
//! shows in the branch that runs next.

mod code;
mod definitions;
mod expressions;
mod names;
mod planner;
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

use crate::syntax::{FileId, Program};
use planner::{Enclosing, Level, Planner};

/// Adds a file to `code` and returns its probes. An `expression` file is run by `eval`.
pub(super) fn plan(program: &Program, code: &mut Code, file: FileId, expression: bool) -> Vec<Probe> {
    code.owners.resize(program.terms.len(), ScopeId::OUTSIDE);
    code.opened.resize(program.terms.len(), ScopeId::OUTSIDE);
    let (probes, levels, enclosing, branch_writes, branch_escapes) = Default::default();
    let mut planner = Planner {
        program,
        code,
        probes,
        levels,
        enclosing,
        scope: ScopeId::OUTSIDE,
        branch_writes,
        branch_escapes,
    };
    planner.module(program.file(file).root, expression);
    planner.probes
}
