//! The replay's shadow of Python's objects: which event put each element and attribute there.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Object;
use super::frame::Closure;
use super::node::{Hold, NodeId, Visitor};
use crate::replay::plan::Symbol;

/// Past these, containers are followed as wholes and the oldest objects are forgotten.
pub(super) const MOST_ITEMS: usize = 100_000;
const MOST_ITEMS_IN_ALL: usize = 1_000_000;
const MOST_OBJECTS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) enum Items {
    #[default]
    Unknown,
    /// In order, as far as that is known. Every use checks the value.
    Sequence(Vec<NodeId>),
    /// The key and the value, by the key's hash.
    Mapping(FxHashMap<u64, [NodeId; 2]>),
    /// An iterator over another container.
    View(NodeId),
    /// An iterator of tuples, with the container behind each position.
    Zipped(Vec<NodeId>),
}

#[derive(Debug, Default)]
pub(super) struct Shadow {
    pub(super) serial: u32,
    type_name: Option<Rc<str>>,
    pub(super) length: Option<u64>,
    /// The event that made it, or else last changed it.
    pub(super) contents: NodeId,
    /// The last that could change its size, and the last that moved items to other indices.
    pub(super) resized: NodeId,
    pub(super) shifted: NodeId,
    /// A mutation whose result has not been pictured yet.
    pub(super) unpictured: NodeId,
    pub(super) guess: Option<Box<Guess>>,
    /// Whether it holds objects that may have changed on their own.
    pub(super) is_nested: bool,
    pub(super) items: Items,
    pub(super) attributes: Vec<(Symbol, NodeId)>,
    pub(super) closure: Option<Rc<Closure>>,
    /// The addresses of a class's bases.
    pub(super) bases: Vec<u64>,
}

/// A change that a library call may have made, and what the object's shadow said before it.
#[derive(Debug)]
pub(super) struct Guess {
    pub(super) mutation: NodeId,
    pub(super) call: NodeId,
    pub(super) before: [NodeId; 3],
}

impl Shadow {
    /// Its items by index, if there are few enough to follow.
    pub(super) fn sequence(&mut self) -> Option<&mut Vec<NodeId>> {
        let Some(length) = self.length.filter(|&length| length as usize <= MOST_ITEMS) else {
            self.items = Items::Unknown;
            return None;
        };
        if !matches!(self.items, Items::Sequence(_)) {
            self.items = Items::Sequence(Vec::new());
        }
        let Items::Sequence(items) = &mut self.items else { return None };
        items.resize(length as usize, NodeId::NONE);
        Some(items)
    }

    /// Stores a dictionary's key and value, or removes them.
    pub(super) fn set_entry(&mut self, key: u64, entry: Option<[NodeId; 2]>) {
        if !matches!(&self.items, Items::Mapping(entries) if entries.len() < MOST_ITEMS) {
            self.items = Items::Mapping(FxHashMap::default());
        }
        let Items::Mapping(entries) = &mut self.items else { return };
        match entry {
            Some(entry) => entries.insert(key, entry),
            None => entries.remove(&key),
        };
    }

    /// Adds an item, as part of the mutation that was just recorded.
    pub(super) fn insert(&mut self, place: usize, item: NodeId) {
        let is_last = self.length.is_none_or(|length| place as u64 >= length);
        if let Some(items) = self.sequence() {
            items.insert(place.min(items.len()), item);
        }
        self.length = self.length.map(|length| length + 1);
        self.shifted = if is_last { self.shifted } else { self.contents };
    }

    /// Takes an item out, as part of the mutation that was just recorded.
    pub(super) fn remove(&mut self, place: usize) {
        if let Some(items) = self.sequence().filter(|items| place < items.len()) {
            items.remove(place);
        }
        self.length = self.length.map(|length| length.saturating_sub(1));
        self.shifted = if Some(place as u64) == self.length { self.shifted } else { self.contents };
    }

    /// The place that a Python index means.
    pub(super) fn place(&self, index: i64) -> Option<usize> {
        let place = if index < 0 { index + self.length? as i64 } else { index };
        usize::try_from(place).ok()
    }

    pub(super) fn item_at(&self, index: i64) -> Option<NodeId> {
        let Items::Sequence(items) = &self.items else { return None };
        items.get(self.place(index)?)?.some()
    }

    pub(super) fn attribute(&self, name: Symbol) -> Option<NodeId> {
        self.attributes.iter().find(|(known, _)| *known == name)?.1.some()
    }

    pub(super) fn set_attribute(&mut self, name: Symbol, node: NodeId) {
        match self.attributes.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = node,
            None => self.attributes.push((name, node)),
        }
    }

    fn item_count(&self) -> usize {
        match &self.items {
            Items::Sequence(items) => items.len(),
            Items::Mapping(entries) => 4 * entries.len(),
            _ => 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Heap {
    shadows: FxHashMap<u64, Shadow>,
    serials: u32,
}

impl Heap {
    #[inline]
    pub(super) fn at(&self, address: u64) -> Option<&Shadow> {
        self.shadows.get(&address)
    }

    #[inline]
    pub(super) fn at_mut(&mut self, address: u64) -> Option<&mut Shadow> {
        self.shadows.get_mut(&address)
    }

    /// The object's shadow. Python reuses addresses, so one that `is_new` gets a new shadow.
    pub(super) fn adopt(&mut self, object: &mut Rc<Object>, is_new: bool) -> &mut Shadow {
        let shadow = self.shadows.entry(object.address).or_default();
        // A method is given its function's address.
        let is_known = shadow.type_name.as_ref() == Some(&object.type_name) || object.is_bound_method();
        if is_new || !is_known || shadow.serial == 0 {
            self.serials = self.serials.wrapping_add(1).max(1);
            shadow.attributes.clear();
            *shadow = Shadow {
                attributes: std::mem::take(&mut shadow.attributes),
                serial: self.serials,
                type_name: Some(Rc::clone(&object.type_name)),
                ..Shadow::default()
            };
        }
        shadow.length = object.length;
        // Earlier records may share the description, and they were of another object.
        if ![0, shadow.serial].contains(&object.serial.get()) {
            let copy = Object { is_outlived: false.into(), ..(**object).clone() };
            std::mem::replace(object, Rc::new(copy)).is_outlived.set(true);
        }
        object.serial.set(shadow.serial);
        shadow
    }

    /// An attribute of a class or of one of its bases.
    #[inline]
    pub(super) fn inherited(&self, class: u64, name: Symbol, depth: u32) -> Option<NodeId> {
        let shadow = self.at(class)?;
        shadow.attribute(name).or_else(|| self.of_bases(shadow, name, depth))
    }

    fn of_bases(&self, class: &Shadow, name: Symbol, depth: u32) -> Option<NodeId> {
        class.bases.iter().filter(|_| depth < 8).find_map(|&base| self.inherited(base, name, depth + 1))
    }

    pub(super) fn trim(&mut self) {
        if self.shadows.len() > MOST_OBJECTS {
            let (serials, half) = (self.serials, MOST_OBJECTS as u32 / 4);
            // The first objects made tend to be the ones that live on.
            self.shadows
                .retain(|_, shadow| shadow.serial < half || serials.wrapping_sub(shadow.serial) < half);
        }
        if self.shadows.values().map(Shadow::item_count).sum::<usize>() > MOST_ITEMS_IN_ALL {
            let large = self.shadows.values_mut().filter(|shadow| shadow.item_count() > 16);
            large.for_each(|shadow| shadow.items = Items::Unknown);
        }
    }

    pub(super) fn visit(&mut self, round: u32, visit: Visitor) {
        for shadow in self.shadows.values_mut() {
            let mut item = |node: &mut NodeId| visit(node, Hold::Item);
            [&mut shadow.contents, &mut shadow.resized, &mut shadow.shifted].into_iter().for_each(&mut item);
            shadow.attributes.iter_mut().for_each(|(_, node)| item(node));
            match &mut shadow.items {
                Items::Unknown => {}
                Items::Sequence(items) | Items::Zipped(items) => items.iter_mut().for_each(item),
                Items::Mapping(entries) => entries.values_mut().flatten().for_each(item),
                Items::View(source) => item(source),
            }
            shadow.unpictured = NodeId::NONE;
            shadow.closure.iter().for_each(|closure| closure.visit(round, visit));
        }
    }
}
