//! An edit that is worth trying.

use serde::{Deserialize, Serialize};

use crate::syntax::{Edit, TermId};

/// What was wrong, if an edit turns out to be the fix. Models keep the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Idea {
    /// A mistake that the catalogue knows, and has its own words for.
    Known,
    Variable,
    Number,
    Arithmetic,
    Grouping,
    Order,
    Position,
    Conversion,
    Tidying,
    Sorting,
    Sharing,
    Boundary,
    Condition,
    Check,
    Branch,
    Wording,
    Layout,
    Pattern,
    Entry,
    Callee,
    Argument,
    Result,
    Placement,
    Exit,
    ExtraStep,
    MissingStep,
    Handling,
    Asking,
}

impl Idea {
    /// Whether it changes which lines run, rather than what a line works out.
    pub(super) fn steers(self) -> bool {
        use Idea::{Branch, Check, Condition, Exit, ExtraStep, Placement};
        matches!(self, Branch | Check | Condition | Exit | ExtraStep | Placement)
    }
}

/// The trait of an edit that copies from a test's input or answer, and so is bound to suit that test.
pub(super) const TAILORED: &str = "tailored";
/// The trait of an edit that changes nothing in the failing run, and can only help a second edit.
pub(super) const IDLE: &str = "idle";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proposal {
    /// The term that it would implicate.
    pub(crate) term: TermId,
    pub(crate) edits: Vec<Edit>,
    pub(crate) idea: Idea,
    /// The sort of edit, such as "< to <=", or the name of the catalogue's entry.
    pub(crate) kind: String,
    /// What speaks for or against it here, such as "same type".
    #[serde(skip)]
    pub(super) traits: Vec<&'static str>,
    /// That the student's own fix holds this edit, before it is tried.
    pub(crate) chance: f64,
}

impl Proposal {
    pub(crate) fn is_tailored(&self) -> bool {
        self.traits.contains(&TAILORED)
    }

    pub(super) fn new(term: TermId, edits: Vec<Edit>, idea: Idea, kind: String) -> Self {
        Self { term, edits, idea, kind, traits: Vec::new(), chance: 0.0 }
    }
}
