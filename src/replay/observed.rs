//! Values as the tracer logged them.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use crate::run::ValueKind;

/// Each variant holds at most one whole word, and no `f64`, so that a value travels in two registers.
#[derive(Clone, Debug, Default)]
pub(crate) enum Observed {
    #[default]
    Unknown,
    None,
    False,
    True,
    Int(i64),
    /// By its bits.
    Float(u64),
    Str(Rc<String>),
    /// Anything else, long strings and huge integers included.
    Object(Rc<Object>),
    /// The same object later on, when its picture may be out of date.
    Stale(Rc<Object>),
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(crate) kind: ValueKind,
    pub(crate) type_name: Rc<str>,
    /// 0 if it has no identity worth following. A method's is its function's.
    pub(crate) address: u64,
    pub(crate) length: Option<u64>,
    /// The address of its class.
    pub(crate) class: u64,
    pub(crate) text: Option<Box<str>>,
    pub(crate) item_type: Option<Rc<str>>,
    /// See `Sighting`.
    pub(crate) outline: Option<Box<str>>,
    /// Tells apart the objects that have had this address; 0 until the heap has seen it.
    pub(crate) serial: Cell<u32>,
    /// Set once another object has its address. Until then, records that say the same can share it.
    pub(crate) is_outlived: Cell<bool>,
}

impl Object {
    pub(crate) fn new(kind: ValueKind, type_name: Rc<str>) -> Self {
        let (address, length, class, text, item_type, outline, serial, is_outlived) = Default::default();
        Self { kind, type_name, address, length, class, text, item_type, outline, serial, is_outlived }
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.kind, ValueKind::List | ValueKind::Tuple | ValueKind::Dict | ValueKind::Set)
    }

    pub(super) fn is_mutable(&self) -> bool {
        use ValueKind::{Dict, File, Instance, Iterator, List, Other, Set};
        matches!(self.kind, List | Dict | Set | Instance | Iterator | File | Other)
    }

    pub(super) fn is_bound_method(&self) -> bool {
        self.kind == ValueKind::Function && self.length == Some(1)
    }

    pub(super) fn module_name(&self) -> Option<&str> {
        self.text.as_deref()?.strip_prefix("<module ")?.strip_suffix('>')
    }
}

impl Observed {
    #[inline]
    pub(crate) fn truth(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }

    #[inline]
    pub(crate) fn float(number: f64) -> Self {
        Self::Float(number.to_bits())
    }

    #[inline]
    pub(super) fn object(&self) -> Option<&Rc<Object>> {
        match self {
            Self::Object(object) | Self::Stale(object) => Some(object),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn kind(&self) -> Option<ValueKind> {
        self.object().map(|object| object.kind)
    }

    #[inline]
    pub(super) fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown)
    }

    #[inline]
    pub(super) fn later(&self) -> Self {
        match self {
            Self::Object(object) => Self::Stale(Rc::clone(object)),
            _ => self.clone(),
        }
    }

    /// Whether the two could be one value.
    #[inline(always)]
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Object(a) | Self::Stale(a), Self::Object(b)) if Rc::ptr_eq(a, b) => true,
            _ => self.agrees_otherwise(other),
        }
    }

    fn agrees_otherwise(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) | (Self::None, Self::None) => true,
            (Self::False, Self::False) | (Self::True, Self::True) => true,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Str(a), Self::Str(b)) => a == b,
            _ => self.object().zip(other.object()).is_some_and(|(a, b)| {
                a.address == b.address
                    && a.kind == b.kind
                    && (a.address != 0 || a.text == b.text || a.text.is_none())
            }),
        }
    }

    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.is_known() && other.is_known() && self.agrees_with(other)
    }

    #[inline]
    pub(super) fn index(&self) -> Option<i64> {
        match *self {
            Self::Int(index) => Some(index),
            Self::False => Some(0),
            Self::True => Some(1),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(bits) => Some(f64::from_bits(bits)),
            _ => self.index().map(|number| number as f64),
        }
    }

    /// Equal for values that are the same dictionary key. Tuples need the heap.
    pub(super) fn key(&self) -> Option<u64> {
        let mut hasher = FxHasher::default();
        match self {
            Self::Unknown => return None,
            Self::None => {}
            Self::False | Self::True | Self::Int(_) | Self::Float(_) => {
                (1, self.number()?.to_bits()).hash(&mut hasher)
            }
            Self::Str(text) => text.hash(&mut hasher),
            Self::Object(object) | Self::Stale(object) if object.address == 0 => {
                object.text.hash(&mut hasher)
            }
            Self::Object(object) | Self::Stale(object) => (2, object.address).hash(&mut hasher),
        }
        Some(hasher.finish())
    }
}

/// The longest string that the tracer logs whole.
const LONGEST_STRING: usize = 120;

impl Observed {
    /// A string, as the tracer would have logged it.
    pub(super) fn text(text: &str) -> Self {
        match text.char_indices().nth(LONGEST_STRING) {
            None => Self::Str(Rc::new(text.to_owned())),
            Some((cut, _)) => {
                Self::pictured(ValueKind::Str, "str", &text[..cut], Some(text.chars().count() as u64))
            }
        }
    }

    /// A constant of a rare type, pictured by its source.
    pub(super) fn literal(type_name: &str, source: &str) -> Self {
        let kind = if type_name == "int" { ValueKind::Int } else { ValueKind::Other };
        Self::pictured(kind, type_name, &source.chars().take(LONGEST_STRING).collect::<String>(), None)
    }

    fn pictured(kind: ValueKind, type_name: &str, text: &str, length: Option<u64>) -> Self {
        Self::Object(Rc::new(Object {
            length,
            text: Some(text.into()),
            ..Object::new(kind, type_name.into())
        }))
    }
}
