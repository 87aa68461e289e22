//! A bounded picture of a value, as it was at one moment.

use serde::{Deserialize, Serialize};
use strum::EnumIter;

/// Equal for two values only if they were one Python object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ObjectId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter)]
pub(crate) enum ValueKind {
    None,
    Bool,
    Int,
    Float,
    Str,
    List,
    Tuple,
    Dict,
    Set,
    Range,
    /// A generator, `map`, `zip` or the like, or a view of a dictionary.
    Iterator,
    File,
    /// A function or bound method, the student's or a library's.
    Function,
    Class,
    Module,
    /// An instance of one of the student's classes.
    Instance,
    Other,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Value {
    pub(crate) kind: ValueKind,
    pub(crate) type_name: String,
    /// Like `repr`, cut short with `…`, and made without running any of the student's code.
    pub(crate) text: String,
    /// Set for `bool`, `int` and `float`.
    pub(crate) number: Option<f64>,
    /// A string's own characters, up to the first 120.
    pub(crate) string: Option<String>,
    pub(crate) length: Option<u64>,
    /// The type of a container's first item, or of a dictionary's first key.
    pub(crate) item_type: Option<String>,
    /// Unset for numbers, strings and `None`.
    pub(crate) object: Option<ObjectId>,
}
