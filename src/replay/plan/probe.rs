//! The probes that Python is asked to insert, and the keys under which they log.

use strum::FromRepr;

use crate::syntax::TermId;

/// What a record says about its term. An odd one is followed by a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub(crate) enum Signal {
    Yes = 0,
    Value = 1,
    No = 2,
    /// A `for` began a turn with this item.
    Item = 3,
    Done = 4,
    Caught = 5,
    Enter = 6,
    /// A generator or coroutine began; the value is its frame's address.
    Wake = 7,
    Exit = 8,
    Yield = 9,
    /// A `finally` began or a `with` ended, with or without an exception.
    Finally = 10,
    Resume = 11,
    /// The operand is about to be evaluated.
    Reach = 12,
    /// Text went to standard output. Like `Aged`, it belongs to no term.
    Wrote = 13,
    /// From here on names are not logged.
    Aged = 14,
    /// The `Exit` of a generator or coroutine.
    Close = 15,
    Holds = 16,
    /// A generator expression gave this item.
    Give = 17,
    Fails = 18,
    /// The records that follow come from the thread with this number. It belongs to no term.
    Thread = 19,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(crate) u32);

impl Key {
    pub(crate) const NONE: Self = Self(u32::MAX);
    const SIGNAL_BITS: u32 = 5;

    pub(crate) fn new(term: TermId, signal: Signal) -> Self {
        Self(term.0 << Self::SIGNAL_BITS | signal as u32)
    }

    pub(crate) fn term(self) -> TermId {
        TermId(self.0 >> Self::SIGNAL_BITS)
    }

    pub(crate) fn signal(self) -> Option<Signal> {
        Signal::from_repr((self.0 % (1 << Self::SIGNAL_BITS)) as u8)
    }

    /// Whether its signal says only that a frame went on.
    #[inline]
    pub(crate) fn is_ordinary(self) -> bool {
        use Signal::{Done, Fails, Give, Holds, Item, No, Reach, Value, Yes, Yield};
        matches!(self.signal(), Some(Yes | Value | No | Item | Done | Yield | Reach | Holds | Give | Fails))
    }

    pub(crate) fn has_value(self) -> bool {
        self.0 % 2 == 1
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// Puts the template around the expression, or into its empty field.
    Replace,
    /// Adds to the start of a block, a comprehension's conditions or a case's guard.
    Prepend,
    /// Adds statements after this one.
    Follow,
    /// Runs the first template before a body and the last however it ends; the rest begin it.
    Guard,
}

/// An expression for `instrument.py` to build.
#[derive(Clone, Debug)]
pub(crate) enum Template {
    /// The expression being replaced.
    Hole,
    /// A call of a function in `probes.py`.
    Call(&'static str, Key, Option<Box<Template>>),
    Name(String),
    Young,
    Not(Box<Template>),
    Or(Vec<Template>),
    And(Vec<Template>),
    /// Test, then, otherwise.
    If(Box<[Template; 3]>),
}

impl Template {
    pub(super) fn around(function: &'static str, key: Key, inner: Self) -> Self {
        Self::Call(function, key, Some(Box::new(inner)))
    }

    pub(super) fn value(key: Key) -> Self {
        Self::around("value", key, Self::Hole)
    }

    /// Gives `None`.
    pub(super) fn mark(key: Key) -> Self {
        Self::Call("mark", key, None)
    }

    /// Gives `True`, as does `item`.
    pub(super) fn turn(key: Key) -> Self {
        Self::Call("turn", key, None)
    }

    pub(super) fn item(key: Key, name: &str) -> Self {
        Self::around("item", key, Self::Name(name.to_owned()))
    }

    pub(super) fn after_mark(key: Key) -> Self {
        Self::Or(vec![Self::mark(key), Self::Hole])
    }

    pub(super) fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub(crate) change: Change,
    /// The node's place in its file's preorder.
    pub(crate) node: u32,
    pub(crate) field: &'static str,
    pub(crate) templates: Vec<Template>,
}
