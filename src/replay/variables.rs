//! Reading and binding names.

use super::frame::{Slot, Space};
use super::heap::Items;
use super::node::NodeId;
use super::{Observed, Replay};
use crate::replay::plan::{Source, Symbol, Variable, Written};
use crate::run::{Action, Reason};
use crate::syntax::{Kind, TermId};

impl Replay {
    #[inline(always)]
    pub(super) fn lookup(&self, term: TermId, variable: Variable, fallback: Option<Variable>) -> Slot {
        let slot = self.frame.slot(variable).map(|slot| slot.get()).unwrap_or_default();
        if slot.bound.is_some() {
            return slot;
        }
        let outside = if self.modules.len() > 1 && matches!(variable, Variable::Global(_)) {
            self.borrowed_global(term)
        } else {
            fallback.and_then(|outside| self.frame.slot(outside)).map(|slot| slot.get().bound)
        };
        Slot { bound: outside.unwrap_or_default(), ..slot }
    }

    /// A global that came from another file unseen: by `import *`, or because a test shares the script's.
    fn borrowed_global(&self, name: TermId) -> Option<NodeId> {
        let name = self.code.symbol(self.program[name].name())?;
        (0..self.modules.len()).rev().find_map(|file| {
            let (space, slot) = self.global_slot(file, name)?;
            space.bound(slot).some()
        })
    }

    fn global_slot(&self, file: usize, name: Symbol) -> Option<(&Space, u32)> {
        let scope = self.code.opened_by(self.program.files[file].root)?;
        Some((self.modules.get(file)?, *self.code.scope(scope).slots.get(&name)?))
    }

    /// A global of one of the student's modules.
    pub(super) fn module_slot(&self, module: &str, name: Symbol) -> Option<(&Space, u32)> {
        let path = module.trim_start_matches('.').replace('.', "/");
        let is_it = |file: &str| {
            let stem = file.strip_suffix(".py").unwrap_or(file);
            let stem = stem.strip_suffix("/__init__").unwrap_or(stem);
            stem == path || (module.starts_with('.') && stem.ends_with(&path))
        };
        self.global_slot(self.program.files.iter().rposition(|file| is_it(&file.name))?, name)
    }

    #[inline]
    pub(super) fn read(
        &mut self,
        term: TermId,
        variable: Variable,
        fallback: Option<Variable>,
        mut seen: Observed,
    ) {
        let slot = self.lookup(term, variable, fallback);
        let value = if seen.is_known() {
            self.recognise(&mut seen);
            self.fill_in(slot.bound, &seen);
            seen
        } else {
            self.graph[slot.bound].value.later()
        };
        self.graph.link(slot.bound, Reason::Copy);
        self.graph.link(slot.skipped, Reason::Skipped);
        self.evaluated(term, value);
    }

    #[inline]
    pub(super) fn bind(&mut self, term: TermId, variable: Variable, from: TermId) {
        let from = self.frame[from];
        self.graph.link(from, Reason::Copy);
        self.bound(term, variable, self.graph[from].value.clone());
    }

    #[inline(always)]
    pub(super) fn bound(&mut self, term: TermId, variable: Variable, value: Observed) -> NodeId {
        let node = self.emit(term, Action::Bound, value);
        self.frame.bind(variable, node);
        node
    }

    pub(super) fn bind_part(
        &mut self,
        term: TermId,
        variable: Variable,
        source: &Source,
        mut value: Observed,
    ) {
        let is_starred =
            self.program[term].parent.is_some_and(|parent| self.program[parent].kind == Kind::Starred);
        self.link_part(source, &value);
        self.adopt(&mut value, is_starred);
        self.bound(term, variable, value);
    }

    /// Links the next event to the part of the source that it takes, and returns that if it is known.
    pub(super) fn link_part(&mut self, source: &Source, value: &Observed) -> Option<NodeId> {
        let whole = self.frame[source.term];
        if source.path.is_empty() && self.graph.could_hold(whole, value) {
            self.graph.link(whole, Reason::Copy);
            return Some(whole);
        }
        self.graph.link(whole, Reason::Operand);
        if self.link_returns(value) {
            return None;
        }
        let (container, first) = self.container_of_part(source);
        let part = container.some().and_then(|container| self.part_at(container, first, source, value));
        match part {
            Some(part) => self.graph.link(part, Reason::Copy),
            None => self.read_whole(container),
        }
        part
    }

    /// A loop over `enumerate`, `zip` or `items` unpacks tuples that were never seen. Each part
    /// comes from one of the containers behind it.
    ///
    /// Also gives the index that the path then begins with.
    fn container_of_part(&self, source: &Source) -> (NodeId, Option<i32>) {
        let (whole, first) = (self.frame[source.term], source.path.first().copied());
        let (Some(iterable), Some(place)) = (source.iterable.map(|term| self.frame[term]), first) else {
            return (whole, first);
        };
        match self.shadow(iterable).map(|shadow| &shadow.items) {
            Some(Items::Zipped(containers)) => (
                containers.get(place as usize).copied().unwrap_or(iterable),
                Some(self.frame.turn as i32 - 1),
            ),
            _ => (if self.graph[whole].value.is_known() { whole } else { iterable }, first),
        }
    }

    fn part_at(
        &self,
        mut node: NodeId,
        first: Option<i32>,
        source: &Source,
        value: &Observed,
    ) -> Option<NodeId> {
        let Some(mut index) = first else { return self.search(node, value, 2) };
        for &next in &source.path[1..] {
            (node, index) = (self.shadow(node)?.item_at(index.into())?, next);
        }
        self.locate(node, value, index.into())
    }

    pub(super) fn unbind(&mut self, term: TermId, variable: Variable) {
        let skipped = self.emit(term, Action::Jumped, Observed::Unknown);
        if let Some(slot) = self.frame.slot(variable) {
            slot.set(Slot { bound: NodeId::NONE, skipped });
        }
    }

    pub(super) fn import(
        &mut self,
        term: TermId,
        variable: Variable,
        module: &str,
        name: Option<Symbol>,
        mut value: Observed,
    ) {
        let global =
            name.and_then(|name| self.module_slot(module, name)).map(|(space, slot)| space.bound(slot));
        self.graph.link(
            global.filter(|&node| self.graph.could_hold(node, &value)).unwrap_or_default(),
            Reason::Copy,
        );
        self.recognise(&mut value);
        self.bound(term, variable, value);
    }

    /// Notes that `decision` kept these from being updated.
    #[inline]
    pub(super) fn skip(&mut self, skips: &[Written], decision: NodeId) {
        for &written in skips {
            match written {
                Written::Attribute(name) => self.skipped_attributes[name.index()] = decision,
                Written::Variable(variable) => {
                    if let Some(slot) = self.frame.slot(variable) {
                        slot.set(Slot { skipped: decision, ..slot.get() });
                    }
                }
            }
        }
    }
}
