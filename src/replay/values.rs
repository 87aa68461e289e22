//! Operators and attributes, and what it means to read a value as a whole.

use std::rc::Rc;

use super::heap::{Items, Shadow};
use super::node::NodeId;
use super::shortcuts::operate;
use super::{Object, Observed, Replay};
use crate::replay::plan::{Source, Symbol};
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{Kind, Literal, Role, TermId};

/// How many objects inside a container are checked for changes of their own.
const MOST_NESTED: usize = 32;

impl Replay {
    #[inline(always)]
    pub(super) fn shadow(&self, node: NodeId) -> Option<&Shadow> {
        self.heap.at(self.graph[node].value.object()?.address)
    }

    #[inline]
    pub(super) fn shadow_mut(&mut self, node: NodeId) -> Option<&mut Shadow> {
        self.heap.at_mut(self.graph[node].value.object()?.address)
    }

    /// Gives a value that was just logged its identity, and its last mutation its picture.
    #[inline]
    pub(super) fn adopt(&mut self, value: &mut Observed, is_new: bool) -> Option<&mut Shadow> {
        let Observed::Object(object) = value else { return None };
        if object.address == 0 {
            return None;
        }
        let shadow = self.heap.adopt(object, is_new);
        if let Some(mutation) = std::mem::take(&mut shadow.unpictured).some() {
            let guess = shadow.guess.take().filter(|guess| guess.mutation == mutation);
            if !guess.is_some_and(|guess| guess.is_disproved(object, shadow, &mut self.graph)) {
                self.graph[mutation].value = value.clone();
            }
        }
        Some(shadow)
    }

    #[inline(always)]
    pub(super) fn recognise(&mut self, value: &mut Observed) {
        if value.object().is_some() {
            self.adopt(value, false);
        }
    }

    /// A value that could not be logged when it was stored becomes known when it is read.
    pub(super) fn fill_in(&mut self, mut node: NodeId, value: &Observed) {
        while node.is_some()
            && !self.graph[node].value.is_known()
            && self.graph[node].action != Action::Folded
        {
            self.graph[node].value = value.later();
            let copied = self.graph.edges_of(node).iter().find(|edge| edge.reason() == Reason::Copy);
            node = copied.map(|edge| edge.to()).unwrap_or_default();
        }
    }

    /// Links the next event to all that the node's value holds.
    #[inline]
    pub(super) fn read_whole(&mut self, node: NodeId) {
        if self.graph[node].value.object().is_some() {
            self.link_contents(node, Reason::Contents, 2);
        }
    }

    pub(super) fn link_contents(&mut self, node: NodeId, reason: Reason, depth: u32) {
        let Some(shadow) = self.shadow(node) else { return };
        let (contents, mut inner) = (shadow.contents, [NodeId::NONE; MOST_NESTED]);
        if !shadow.is_nested || depth == 0 {
            return self.graph.link(contents, reason);
        }
        let mut count = 0;
        let mut add = |item: NodeId| (inner[count], count) = (item, count + 1);
        match &shadow.items {
            Items::Sequence(items) => items.iter().rev().take(MOST_NESTED).for_each(|&item| add(item)),
            Items::Mapping(entries) => entries.values().take(MOST_NESTED).for_each(|entry| add(entry[1])),
            _ => shadow.attributes.iter().take(MOST_NESTED).for_each(|attribute| add(attribute.1)),
        }
        self.graph.link(contents, reason);
        for &item in &inner[..count] {
            if self.graph[item].value.object().is_some() {
                self.link_contents(item, reason, depth - 1);
            }
        }
    }

    /// Links the next event to all that the student's code handed back while it was being worked out.
    #[inline]
    pub(super) fn link_callbacks(&mut self) {
        while let Some(result) = self.frame.returns.pop() {
            self.graph.link(result, Reason::Contents);
        }
    }

    /// The same, but true if the last result is its very value.
    #[inline(always)]
    pub(super) fn link_returns(&mut self, value: &Observed) -> bool {
        let Some(last) = self.frame.returns.pop() else { return false };
        let is_copy = self.graph.could_hold(last, value);
        self.link_callbacks();
        self.graph.link(last, if is_copy { Reason::Copy } else { Reason::Contents });
        is_copy
    }

    #[inline]
    pub(super) fn constant(&mut self, term: TermId) {
        if !self.constants[term.index()].is_known() {
            self.constants[term.index()] = self.literal(term);
        }
        self.evaluated(term, self.constants[term.index()].clone());
    }

    fn literal(&self, term: TermId) -> Observed {
        match &self.program[term].literal {
            Some(Literal::Int(number)) => Observed::Int(*number),
            Some(Literal::Float(number)) => Observed::float(*number),
            Some(Literal::Bool(truth)) => Observed::truth(*truth),
            Some(Literal::Str(text)) => Observed::text(text),
            Some(Literal::Other(name)) => Observed::literal(name, self.program.text(term)),
            _ => Observed::None,
        }
    }

    #[inline]
    pub(super) fn compute(&mut self, term: TermId, operands: &[TermId], mut value: Observed) {
        let &[left, right] = operands else { return self.compute_anything(term, operands, value) };
        let (left, right) = (self.frame[left], self.frame[right]);
        let (a, b) = (&self.graph[left].value, &self.graph[right].value);
        if a.object().or(b.object()).or(value.object()).is_some() || !self.frame.returns.is_empty() {
            return self.compute_anything(term, operands, value);
        }
        if !value.is_known() && self.program[term].kind != Kind::Compare {
            value = operate(self.program[term].operator(), a, b);
        }
        self.graph.link(left, Reason::Operand);
        self.graph.link(right, Reason::Operand);
        self.evaluated(term, value);
    }

    /// The same where objects or the student's own methods take part.
    fn compute_anything(&mut self, term: TermId, operands: &[TermId], mut value: Observed) {
        if value.object().is_some_and(|object| object.is_container())
            && self.program[term].kind == Kind::BinOp
        {
            return self.combine(term, operands, value);
        }
        for &operand in operands {
            self.graph.link(self.frame[operand], Reason::Operand);
        }
        for &operand in operands {
            let depth = if self.looks_no_deeper(term, operand) { 0 } else { 2 };
            self.link_contents(self.frame[operand], Reason::Contents, depth);
        }
        let is_copy = value.is_known() && self.link_returns(&value);
        if !value.is_known() {
            self.link_callbacks();
            value = self.arithmetic(term, operands);
        }
        self.made(term, value, !is_copy);
    }

    /// Adds the evaluation of an expression that may have made a new object.
    #[inline(always)]
    pub(super) fn made(&mut self, term: TermId, mut value: Observed, is_new: bool) -> NodeId {
        let node = NodeId(self.graph.last().0 + 1);
        if value.object().is_some()
            && let Some(shadow) = self.adopt(&mut value, is_new).filter(|_| is_new)
        {
            (shadow.contents, shadow.resized) = (node, node);
        }
        self.evaluated(term, value)
    }

    #[inline]
    pub(super) fn augment(&mut self, term: TermId, target: TermId, operand: TermId, mut value: Observed) {
        let old = self.frame[target];
        let kind = self.graph[old].value.kind();
        let in_place = matches!(kind, Some(ValueKind::List | ValueKind::Set | ValueKind::Dict))
            && self.graph[old].value.agrees_with(&value);
        if !in_place {
            return self.compute(term, &[target, operand], value);
        }
        let more = self.frame[operand];
        self.extend(term, old, more, &[old, more]);
        if !value.is_known() {
            value = self.graph[old].value.later();
        }
        self.recognise(&mut value);
        self.graph.link(old, Reason::Copy);
        self.evaluated(term, value);
    }

    pub(super) fn attribute(&mut self, term: TermId, owner: TermId, name: Symbol, mut value: Observed) {
        let owner = self.frame[owner];
        self.graph.link(owner, Reason::Operand);
        let is_method = value.kind() == Some(ValueKind::Function)
            || (!value.is_known() && self.program[term].role == Role::Func);
        if !self.link_returns(&value) {
            let stored =
                self.graph[owner].value.object().and_then(|object| self.stored_attribute(object, name));
            match stored {
                Some(stored) if self.graph.could_hold(stored, &value) => {
                    self.graph.link(stored, Reason::Copy);
                    value = self.copied(stored, value);
                }
                Some(stored) if is_method => self.graph.link(stored, Reason::Definition),
                _ if is_method => {}
                _ => self.read_whole(owner),
            }
        }
        self.graph.link(self.skipped_attributes[name.index()], Reason::Skipped);
        self.recognise(&mut value);
        self.evaluated(term, value);
    }

    /// The value of a copy of `source`, whichever of the two is known.
    #[inline(always)]
    pub(super) fn copied(&mut self, source: NodeId, value: Observed) -> Observed {
        if !value.is_known() {
            return self.graph[source].value.later();
        }
        if !self.graph[source].value.is_known() {
            self.fill_in(source, &value);
        }
        value
    }

    fn stored_attribute(&self, owner: &Rc<Object>, name: Symbol) -> Option<NodeId> {
        if owner.kind == ValueKind::Module {
            return self
                .module_slot(owner.module_name()?, name)
                .and_then(|(space, slot)| space.bound(slot).some());
        }
        self.heap.inherited(owner.address, name, 0).or_else(|| self.heap.inherited(owner.class, name, 0))
    }

    pub(super) fn store_attribute(
        &mut self,
        term: TermId,
        owner: TermId,
        name: Symbol,
        source: Option<&Source>,
    ) {
        let owner = self.frame[owner];
        let stored = source.map(|source| self.stored(term, source, &[owner])).unwrap_or_default();
        self.skipped_attributes[name.index()] = NodeId::NONE;
        let module = self.graph[owner].value.object().and_then(|object| object.module_name());
        if let Some((space, slot)) = module.and_then(|module| self.module_slot(module, name)) {
            return space.bind(slot, stored);
        }
        if let Some(shadow) = self.mutate(term, owner, &[owner], stored, false) {
            shadow.set_attribute(name, stored);
        }
    }

    /// Adds the event in which an element or attribute gets its value.
    #[inline]
    pub(super) fn stored(&mut self, term: TermId, source: &Source, place: &[NodeId]) -> NodeId {
        let from = self.link_part(source, &Observed::Unknown).unwrap_or_default();
        place.iter().for_each(|&operand| self.graph.link(operand, Reason::Operand));
        self.emit(term, Action::Stored, self.graph[from].value.clone())
    }

    /// Adds the event in which `object` changes and comes to hold `item`, if that is given.
    #[inline]
    pub(super) fn mutate(
        &mut self,
        term: TermId,
        object: NodeId,
        operands: &[NodeId],
        item: NodeId,
        resizes: bool,
    ) -> Option<&mut Shadow> {
        let value = self.graph[object].value.later();
        let address = value.object()?.address;
        let (is_nested, node) = (self.graph[item].value.object().is_some(), NodeId(self.graph.last().0 + 1));
        let shadow = self.heap.at_mut(address)?;
        operands.iter().for_each(|&operand| self.graph.link(operand, Reason::Operand));
        self.graph.link(item, Reason::Element);
        self.graph.link(shadow.contents, Reason::Element);
        self.graph.add(term, Action::Mutated, value, &self.frame);
        (shadow.contents, shadow.unpictured) = (node, node);
        shadow.is_nested |= is_nested;
        if resizes {
            shadow.resized = node;
        }
        Some(shadow)
    }
}
