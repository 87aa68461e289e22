//! Values as the tracer logged them.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use crate::run::ValueKind;

#[derive(Clone, Debug, Default)]
pub(crate) enum Observed {
    #[default]
    Unknown,
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Rc<String>),
    /// Anything else, long strings and huge integers included.
    Object(Rc<Object>),
    /// The same object later on, when its picture may be out of date.
    Stale(Rc<Object>),
}

#[derive(Debug)]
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
}

impl Object {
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
    pub(super) fn object(&self) -> Option<&Rc<Object>> {
        match self {
            Self::Object(object) | Self::Stale(object) => Some(object),
            _ => None,
        }
    }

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
    #[inline]
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Unknown, _) | (_, Self::Unknown) | (Self::None, Self::None) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Str(a), Self::Str(b)) => a == b,
            _ => self.object().zip(other.object()).is_some_and(|(a, b)| {
                a.address == b.address
                    && a.kind == b.kind
                    && (a.address != 0 || a.text == b.text || a.text.is_none())
            }),
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.is_known() && other.is_known() && self.agrees_with(other)
    }

    pub(super) fn index(&self) -> Option<i64> {
        match *self {
            Self::Int(index) => Some(index),
            Self::Bool(index) => Some(index.into()),
            _ => None,
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number),
            _ => self.index().map(|number| number as f64),
        }
    }

    /// Equal for values that are the same dictionary key. Tuples need the heap.
    pub(super) fn key(&self) -> Option<u64> {
        let mut hasher = FxHasher::default();
        match self {
            Self::Unknown => return None,
            Self::None => {}
            Self::Bool(_) | Self::Int(_) | Self::Float(_) => (1, self.number()?.to_bits()).hash(&mut hasher),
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
        let (type_name, text, serial) = (type_name.into(), Some(text.into()), Cell::new(0));
        Self::Object(Rc::new(Object {
            kind,
            type_name,
            address: 0,
            length,
            class: 0,
            text,
            item_type: None,
            outline: None,
            serial,
        }))
    }
}
