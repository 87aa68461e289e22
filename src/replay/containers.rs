//! Making containers, and following each of their elements.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::heap::{Items, MOST_ITEMS};
use super::node::NodeId;
use super::{Observed, Replay};
use crate::replay::plan::Source;
use crate::run::{Reason, ValueKind};
use crate::syntax::{Kind, Operator, Role, TermId};

/// How many items are searched for a value that is not where it was expected.
pub(super) const MOST_SEARCHED: usize = 128;
/// A copy of a longer container is followed as a whole.
const MOST_COPIED: usize = 5_000;

impl Replay {
    pub(super) fn display(&mut self, term: TermId, items: &[TermId], value: Observed) {
        let mut nodes = Vec::with_capacity(items.len());
        for &item in items {
            let (node, is_spread) = (self.frame[item], self.is_spread(item));
            if is_spread {
                self.graph.link(node, Reason::Element);
                self.link_contents(node, Reason::Element, 0);
            }
            match self.shadow(node).map(|shadow| &shadow.items).filter(|_| is_spread) {
                Some(Items::Sequence(inner)) => nodes.extend(inner.iter().take(MOST_COPIED)),
                _ if is_spread => {}
                _ => nodes.push(node),
            }
        }
        self.filled(term, nodes, value);
    }

    /// `*items` in a list, or `**entries` in a dictionary.
    fn is_spread(&self, item: TermId) -> bool {
        let (program, node) = (&self.program, &self.program[item]);
        // The keys come first, in order.
        let has_key = |display: TermId| {
            let place = |&child: &TermId| (program[child].role != Role::Keys, program[child].position);
            program[display].children.binary_search_by_key(&(false, node.position), place).is_ok()
        };
        node.kind == Kind::Starred || (node.role == Role::Values && !node.parent.is_some_and(has_key))
    }

    /// Adds the evaluation of a new container of these items; a dictionary's are keys and values in turn.
    fn filled(&mut self, term: TermId, items: Vec<NodeId>, value: Observed) {
        items.iter().for_each(|&item| self.graph.link(item, Reason::Element));
        let items = if value.kind() == Some(ValueKind::Dict) {
            let entries =
                items.chunks_exact(2).filter_map(|pair| Some((self.key(pair[0])?, [pair[0], pair[1]])));
            Items::Mapping(entries.collect())
        } else {
            Items::Sequence(items)
        };
        self.made_with(term, items, value);
    }

    pub(super) fn made_with(&mut self, term: TermId, items: Items, value: Observed) {
        let is_object = |item: &NodeId| self.graph[*item].value.object().is_some();
        let is_nested = match &items {
            Items::Sequence(items) => items.iter().take(MOST_SEARCHED).any(is_object),
            Items::Mapping(entries) => entries.values().flatten().take(MOST_SEARCHED).any(is_object),
            _ => false,
        };
        let node = self.made(term, value, true);
        if let Some(shadow) = self.shadow_mut(node) {
            (shadow.items, shadow.is_nested) = (items, is_nested);
        }
    }

    pub(super) fn gather(&mut self, term: TermId, items: &[TermId]) {
        for &item in items {
            let gathered = (term, self.frame[item]);
            if self.frame.gathered.len() < MOST_ITEMS {
                self.frame.gathered.push(gathered);
            }
        }
    }

    pub(super) fn gathered(&mut self, term: TermId, iterable: TermId, value: Observed) {
        let start =
            self.frame.gathered.iter().rposition(|&(owner, _)| owner != term).map_or(0, |last| last + 1);
        let items = self.frame.gathered.drain(start..).map(|(_, item)| item).collect();
        // What it lacks depends on the iterable and on the conditions.
        self.graph.link(self.frame[iterable], Reason::Operand);
        self.link_contents(self.frame[iterable], Reason::Element, 0);
        for clause in self.program.children(term, Role::Generators) {
            self.graph.link(self.frame[clause], Reason::Element);
        }
        self.filled(term, items, value);
    }

    /// `+` and `*` on sequences, and the operators of sets.
    pub(super) fn combine(&mut self, term: TermId, operands: &[TermId], value: Observed) {
        let mut items = Vec::new();
        for &operand in operands {
            self.graph.link(self.frame[operand], Reason::Operand);
            items.extend(self.sequence_of(self.frame[operand]));
        }
        operands.iter().for_each(|&operand| self.link_contents(self.frame[operand], Reason::Element, 0));
        if self.link_returns(&value) {
            self.made(term, value, false);
            return;
        }
        let length = value.object().and_then(|object| object.length).unwrap_or(0) as usize;
        if self.program[term].operator() == Some(Operator::Mult) && length <= MOST_COPIED {
            items = items.iter().copied().cycle().take(length).collect();
        }
        self.made_with(term, Items::Sequence(items), value);
    }

    /// The node's items, padded to its length.
    pub(super) fn sequence_of(&self, node: NodeId) -> Vec<NodeId> {
        let Some(shadow) = self.shadow(node) else { return Vec::new() };
        let length = shadow.length.map_or(0, |length| length as usize);
        let mut items = match &shadow.items {
            _ if length > MOST_COPIED => return Vec::new(),
            Items::Sequence(items) => items.clone(),
            _ => Vec::new(),
        };
        items.resize(length, NodeId::NONE);
        items
    }

    /// The same items, for a copy of the node's container.
    pub(super) fn items_of(&self, node: NodeId) -> Items {
        match self.shadow(node).map(|shadow| &shadow.items) {
            Some(Items::Sequence(items)) if items.len() <= MOST_COPIED => Items::Sequence(items.clone()),
            Some(Items::Mapping(entries)) if entries.len() <= MOST_COPIED => Items::Mapping(entries.clone()),
            Some(items @ (Items::View(_) | Items::Zipped(_))) => items.clone(),
            _ => Items::Unknown,
        }
    }

    /// Equal for nodes whose values are the same dictionary key.
    pub(super) fn key(&self, node: NodeId) -> Option<u64> {
        let value = &self.graph[node].value;
        if value.kind() != Some(ValueKind::Tuple) {
            return value.key();
        }
        let mut hasher = FxHasher::default();
        for item in self.sequence_of(node) {
            self.graph[item].value.key()?.hash(&mut hasher);
        }
        Some(hasher.finish())
    }

    /// The event that put `value` in the container, looking first at `index`.
    pub(super) fn locate(&self, container: NodeId, value: &Observed, index: i64) -> Option<NodeId> {
        let mut shadow = self.shadow(container)?;
        let mut container = container;
        if let Items::View(source) = shadow.items {
            (container, shadow) = (source, self.shadow(source)?);
        }
        let expected = match &shadow.items {
            Items::Mapping(entries) => value.key().and_then(|key| entries.get(&key)).map(|entry| entry[0]),
            _ => shadow.item_at(index),
        };
        expected
            .filter(|&item| self.graph.could_hold(item, value))
            .or_else(|| self.search(container, value, 1))
    }

    /// An item or attribute with this very value, down to `depth` levels inside.
    pub(super) fn search(&self, container: NodeId, value: &Observed, depth: u32) -> Option<NodeId> {
        let shadow = self.shadow(container).filter(|_| depth > 0)?;
        let holds = |item: NodeId| {
            let is_it = self.graph[item].value.is_same(value);
            if is_it { Some(item) } else { self.search(item, value, depth - 1) }
        };
        match &shadow.items {
            Items::Sequence(items) => items.iter().take(MOST_SEARCHED).find_map(|&item| holds(item)),
            Items::Mapping(entries) => {
                // Equal values that were written in different places cannot be told apart.
                let mut found = entries.values().take(MOST_SEARCHED).filter_map(|entry| holds(entry[1]));
                let first = found.next()?;
                (value.object().is_some() || found.all(|it| self.graph[it].term == self.graph[first].term))
                    .then_some(first)
            }
            _ => shadow.attributes.iter().find_map(|&(_, item)| holds(item)),
        }
    }

    /// What the shadow says is at this index or key.
    #[inline]
    pub(super) fn entry(&self, container: NodeId, index: NodeId) -> Option<NodeId> {
        let shadow = self.shadow(container)?;
        match &shadow.items {
            Items::Mapping(entries) => entries.get(&self.key(index)?).map(|entry| entry[1]),
            _ => shadow.item_at(self.graph[index].value.index()?),
        }
    }

    #[inline]
    pub(super) fn element(
        &mut self,
        term: TermId,
        container: TermId,
        index_term: TermId,
        mut value: Observed,
    ) {
        let (container, index) = (self.frame[container], self.frame[index_term]);
        self.graph.link(container, Reason::Operand);
        self.graph.link(index, Reason::Operand);
        if self.link_returns(&value) {
            self.made(term, value, false);
            return;
        }
        if self.program[index_term].kind == Kind::Slice && value.object().is_some() {
            self.link_contents(container, Reason::Element, 0);
            // A whole slice of a tuple is the tuple itself.
            if self.graph[container].value.is_same(&value) {
                self.made(term, value, false);
                return;
            }
            return self.made_with(term, self.sliced(container, index_term), value);
        }
        let expected = self.entry(container, index).filter(|&item| self.graph.could_hold(item, &value));
        let item = expected.or_else(|| self.displaced(container, &value));
        match item {
            Some(item) => {
                self.graph.link(item, Reason::Copy);
                value = self.copied(item, value);
                self.link_shift(container);
            }
            None => {
                self.read_whole(container);
                self.read_whole(index);
                if self.holds_table(container) {
                    self.made(term, value, true);
                    return;
                }
            }
        }
        self.recognise(&mut value);
        self.evaluated(term, value);
    }

    /// Where a value is in a sequence whose order is not known exactly.
    fn displaced(&self, container: NodeId, value: &Observed) -> Option<NodeId> {
        let is_sequence = matches!(self.shadow(container)?.items, Items::Sequence(_));
        if is_sequence { self.search(container, value, 1) } else { None }
    }

    /// Links the next event to whatever last moved the container's items to other indices.
    #[inline]
    pub(super) fn link_shift(&mut self, container: NodeId) {
        let shifted = self.shadow(container).map(|shadow| shadow.shifted);
        self.graph.link(shifted.unwrap_or_default(), Reason::Operand);
    }

    fn sliced(&self, container: NodeId, slice: TermId) -> Items {
        let Some(shadow) = self.shadow(container) else { return Items::Sequence(Vec::new()) };
        let length =
            shadow.length.map(|length| length as usize).filter(|&length| length <= MOST_COPIED).unwrap_or(0);
        let bound = |role| {
            let index = self.graph[self.frame[self.program.child(slice, role)?]].value.index()?;
            Some((if index < 0 { index + length as i64 } else { index }).clamp(0, length as i64) as usize)
        };
        if self.program.child(slice, Role::Step).is_some() {
            return Items::Sequence(self.sequence_of(container));
        }
        let places = bound(Role::Lower).unwrap_or(0)..bound(Role::Upper).unwrap_or(length);
        let known = if let Items::Sequence(items) = &shadow.items { &items[..] } else { &[] };
        Items::Sequence(places.map(|place| known.get(place).copied().unwrap_or_default()).collect())
    }

    #[inline]
    pub(super) fn store_element(
        &mut self,
        term: TermId,
        container: TermId,
        index: TermId,
        source: Option<&Source>,
    ) {
        let (part, index) = (self.frame[container], self.frame[index]);
        let container = self.whole_of(part, container).unwrap_or(part);
        let stored = source.map(|source| self.stored(term, source, &[container, index])).unwrap_or_default();
        let is_dict = self.graph[container].value.kind() == Some(ValueKind::Dict);
        let position = self.graph[index].value.index();
        let key = if is_dict { self.key(index) } else { None };
        let resizes = source.is_none() || is_dict || position.is_none();
        if !is_dict && position.is_none() {
            self.link_contents(stored, Reason::Element, 0);
        }
        let Some(shadow) = self.mutate(term, container, &[container, index], stored, resizes) else { return };
        if is_dict {
            key.into_iter().for_each(|key| shadow.set_entry(key, source.map(|_| [index, stored])));
            return;
        }
        match position.and_then(|position| shadow.place(position)) {
            Some(place) if source.is_some() => {
                if let Some(item) = shadow.sequence().and_then(|items| items.get_mut(place)) {
                    *item = stored;
                }
            }
            Some(place) => shadow.remove(place),
            None => (shadow.items, shadow.length) = (Items::Unknown, None),
        }
    }
}
