//! One node of the term tree, and where it lies.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Context, Kind, Operator, Role};

/// A node's place in preorder over all of a program's files, so a subtree is a range of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TermId(pub(crate) u32);

impl TermId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FileId(pub(crate) u32);

impl FileId {
    pub(crate) const SCRIPT: Self = Self(0);
}

/// An extent as CPython 3.13 gives it, but counted from 1 and in characters. The end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Span {
    pub(crate) file: FileId,
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) end_line: u32,
    pub(crate) end_column: u32,
}

/// A sentence about a place in the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub(crate) span: Span,
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Literal {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    /// Bytes, a complex number, a huge integer or `...`, by the name of its type.
    Other(String),
}

/// A node of Python's `ast`, with its children in the order of the class's `_fields`.
///
/// Operators and contexts are details, not nodes. An f-string's or t-string's children are just
/// its embedded expressions, those in format specifications too, all in [`Role::Values`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Term {
    pub(crate) kind: Kind,
    pub(crate) role: Role,
    /// The index within its field, counting the gaps that `keys` and `kw_defaults` can have.
    pub(crate) position: u32,
    pub(crate) parent: Option<TermId>,
    pub(crate) children: Vec<TermId>,
    /// One past the last id of the subtree.
    pub(crate) end: TermId,
    /// A node that `ast` gives no position covers its children, or is empty at its parent's start.
    pub(crate) span: Span,
    pub(crate) bytes: Range<usize>,
    /// The identifier it holds: `id`, `attr`, `name`, `arg`, `module` (after its dots) or `rest`.
    pub(crate) name: Option<String>,
    /// Further identifiers: those of `global` and `nonlocal`, `kwd_attrs`, or an alias's `asname`.
    pub(crate) names: Vec<String>,
    /// One operator, or one for each link of a comparison.
    pub(crate) operators: Vec<Operator>,
    pub(crate) literal: Option<Literal>,
    pub(crate) context: Context,
}

impl Term {
    /// The identifier it holds, or the empty string.
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn operator(&self) -> Option<Operator> {
        self.operators.first().copied()
    }
}
