//! Python's scoping rules: which variable each name means, and what a block could change.

use rustc_hash::FxHashMap;

use super::{Level, Method, Planner, ScopeId, ScopeKind, Variable, Written};
use crate::syntax::{Context, Kind, Program, Role, TermId};

/// Longer lists would slow every branch for little gain.
const MOST_SKIPS: usize = 32;

/// The name that a node binds, if it binds one.
pub(super) fn bound_name(program: &Program, id: TermId) -> Option<&str> {
    let node = &program[id];
    match node.kind {
        Kind::Name if node.context == Context::Load => None,
        Kind::Alias if node.name() == "*" => None,
        Kind::Alias => node.names.first().map(String::as_str).or_else(|| node.name().split('.').next()),
        Kind::Name | Kind::Arg | Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef => {
            node.name.as_deref()
        }
        Kind::ExceptHandler | Kind::MatchAs | Kind::MatchStar | Kind::MatchMapping => node.name.as_deref(),
        _ => None,
    }
}

/// The nodes under `roots` that run in the same scope as they do.
pub(super) fn own_nodes(program: &Program, roots: impl IntoIterator<Item = TermId>) -> Vec<TermId> {
    nodes_until(program, roots, |_| false)
}

/// The same, without the insides of those that are `closed`.
pub(super) fn nodes_until(
    program: &Program,
    roots: impl IntoIterator<Item = TermId>,
    closed: impl Fn(TermId) -> bool,
) -> Vec<TermId> {
    let mut nodes = Vec::new();
    for root in roots {
        let mut id = root;
        while id < program[root].end {
            let node = &program[id];
            let is_comprehension_target = node.role == Role::Target
                && node.parent.is_some_and(|p| program[p].kind == Kind::Comprehension);
            if !is_comprehension_target {
                nodes.push(id);
            }
            let skip = is_comprehension_target || node.kind.is_function() || node.kind == Kind::ClassDef;
            id = if skip || closed(id) { node.end } else { TermId(id.0 + 1) };
        }
    }
    nodes
}

impl Planner<'_> {
    /// Opens the current scope's level, given the nodes that belong to it.
    pub(super) fn push_level(&mut self, nodes: &[TermId]) {
        let program = self.program;
        let declared = |kind| -> Vec<String> {
            nodes
                .iter()
                .filter(|&&id| program[id].kind == kind)
                .flat_map(|&id| program[id].names.clone())
                .collect()
        };
        let (globals, nonlocals) = (declared(Kind::Global), declared(Kind::Nonlocal));
        let mut slots = FxHashMap::default();
        for name in nodes.iter().filter_map(|&id| bound_name(program, id)) {
            if !globals.iter().chain(&nonlocals).any(|declared| declared == name) {
                slots.insert(name.to_owned(), self.named_slot(self.scope, name));
            }
        }
        self.levels.push(Level { scope: self.scope, is_comprehension: false, slots, globals });
    }

    pub(super) fn push_comprehension_level(&mut self, comprehension: TermId) {
        let program = self.program;
        let scope = self.levels.last().map_or(self.scope, |level| level.scope);
        let targets =
            program.children(comprehension, Role::Generators).filter_map(|g| program.child(g, Role::Target));
        let names =
            targets.flat_map(|target| program.subtree(target)).filter_map(|id| bound_name(program, id));
        let slots = names.map(|name| (name.to_owned(), self.fresh_slot(scope))).collect();
        self.levels.push(Level { scope, is_comprehension: true, slots, globals: Vec::new() });
    }

    fn fresh_slot(&mut self, scope: ScopeId) -> u32 {
        let count = &mut self.code.scope_mut(scope).slot_count;
        *count += 1;
        *count - 1
    }

    pub(super) fn named_slot(&mut self, scope: ScopeId, name: &str) -> u32 {
        let symbol = self.code.intern(name);
        let slot =
            self.code.scope(scope).slots.get(&symbol).copied().unwrap_or_else(|| self.fresh_slot(scope));
        self.code.scope_mut(scope).slots.insert(symbol, slot);
        slot
    }

    /// In a class body a name that is not bound yet is looked up outside.
    pub(super) fn fallback(&mut self, name: &str) -> Option<Variable> {
        let in_class = self.code.scope(self.scope).kind == ScopeKind::Class;
        in_class.then(|| Variable::Global(self.named_slot(self.levels[0].scope, name)))
    }

    pub(super) fn variable(&mut self, name: &str) -> Variable {
        let mut depth = 0;
        for (index, level) in self.levels.iter().enumerate().skip(1).rev() {
            let is_class = !level.is_comprehension && self.code.scope(level.scope).kind == ScopeKind::Class;
            if !is_class || index + 1 == self.levels.len() {
                if level.globals.iter().any(|global| global == name) {
                    break;
                }
                match level.slots.get(name) {
                    Some(&slot) if level.scope == self.levels[0].scope => return Variable::Global(slot),
                    Some(&slot) if depth == 0 => return Variable::Local(slot),
                    Some(&slot) => return Variable::Outer { depth, slot },
                    None => {}
                }
            }
            depth += u16::from(!level.is_comprehension);
        }
        Variable::Global(self.named_slot(self.levels[0].scope, name))
    }

    /// What running `roots` could assign or mutate.
    pub(super) fn writes(&mut self, roots: impl IntoIterator<Item = TermId>) -> Box<[Written]> {
        let program = self.program;
        let mut writes = Vec::new();
        let mut add = |written: Written| {
            if writes.len() < MOST_SKIPS && !writes.contains(&written) {
                writes.push(written);
            }
        };
        for id in nodes_until(program, roots, |id| program[id].kind == Kind::If) {
            if program[id].kind == Kind::If {
                self.writes_of_branch(id).into_iter().for_each(&mut add);
            }
            let written = match bound_name(program, id) {
                Some(name) => Some(Written::Variable(self.variable(name))),
                None => changed_holder(program, id).map(|holder| match &program[holder] {
                    node if node.kind == Kind::Name => Written::Variable(self.variable(node.name())),
                    node => Written::Attribute(self.code.intern(node.name())),
                }),
            };
            written.into_iter().for_each(&mut add);
        }
        writes.into()
    }

    /// Each `if` is looked into once, however long the chain of `elif`s that it ends.
    fn writes_of_branch(&mut self, id: TermId) -> Box<[Written]> {
        if !self.branch_writes.contains_key(&id) {
            let writes = self.writes(self.program[id].children.iter().copied());
            self.branch_writes.insert(id, writes);
        }
        self.branch_writes[&id].clone()
    }
}

/// The name or attribute whose value a store or a mutating method changes.
fn changed_holder(program: &Program, id: TermId) -> Option<TermId> {
    let node = &program[id];
    let mut holder = match node.kind {
        Kind::Attribute | Kind::Subscript if node.context != Context::Load => id,
        Kind::Attribute if node.role == Role::Func && Method::named(node.name()).mutates() => {
            program.child(id, Role::Value)?
        }
        _ => return None,
    };
    while program[holder].kind == Kind::Subscript {
        holder = program.child(holder, Role::Value)?;
    }
    matches!(program[holder].kind, Kind::Name | Kind::Attribute).then_some(holder)
}
