//! How to find the identity and the length of each class's objects. Python says so for the first one.

use core::cell::Cell;

use crate::python::*;

const SLOTS: usize = 1024;

/// The numbers are those of `native.py`.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    Plain,
    Nameless,
    ListOrTuple,
    Dict,
    Set,
    Sized,
    /// It goes by the address of this attribute's value, and has this length.
    Through(Object, i64),
}

impl Way {
    /// From a number, or from an attribute's name and a length. The name outlives the table.
    pub(crate) unsafe fn from_python(way: Object) -> Option<Self> {
        if (*way).class == &raw mut PyTuple_Type {
            return Some(Self::Through(PyTuple_GetItem(way, 0), number(PyTuple_GetItem(way, 1))?));
        }
        let ways = [Self::Plain, Self::Nameless, Self::ListOrTuple, Self::Dict, Self::Set, Self::Sized];
        ways.get(usize::try_from(number(way)?).ok()?).copied()
    }

    /// The object's address and length, or `None` if an exception is set.
    #[inline(always)]
    pub(crate) unsafe fn measure(self, object: Object) -> Option<(i64, i64)> {
        let length = match self {
            Self::Plain => -1,
            Self::Nameless => return Some((0, -1)),
            Self::ListOrTuple => length(object),
            Self::Dict => PyDict_Size(object),
            Self::Set => PySet_Size(object),
            Self::Sized => Some(PyObject_Size(object)).filter(|&length| length >= 0)?,
            Self::Through(name, length) => {
                let inner = Some(PyObject_GetAttr(object, name)).filter(|inner| !inner.is_null())?;
                Py_DecRef(inner);
                return Some((address(if inner == none() { object } else { inner }), length));
            }
        };
        Some((address(object), length as i64))
    }
}

/// A hash table that is never more than half full. It holds no references.
pub(crate) struct Classes {
    slots: [Cell<(Object, Way)>; SLOTS],
    count: Cell<usize>,
}

impl Classes {
    pub(crate) const fn new() -> Self {
        Self { slots: [const { Cell::new((NULL, Way::Plain)) }; SLOTS], count: Cell::new(0) }
    }

    #[inline(always)]
    fn slot(&self, class: Object) -> &Cell<(Object, Way)> {
        let mut index = ((class as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
        while ![class, NULL].contains(&self.slots[index % SLOTS].get().0) {
            index += 1;
        }
        &self.slots[index % SLOTS]
    }

    #[inline(always)]
    pub(crate) fn get(&self, class: Object) -> Option<Way> {
        let (found, way) = self.slot(class).get();
        (found == class).then_some(way)
    }

    pub(crate) fn insert(&self, class: Object, way: Way) {
        if self.count.get() == SLOTS / 2 {
            self.clear();
        }
        self.count.set(self.count.get() + 1);
        self.slot(class).set((class, way));
    }

    pub(crate) fn clear(&self) {
        self.slots.iter().for_each(|slot| slot.set((NULL, Way::Plain)));
        self.count.set(0);
    }
}
