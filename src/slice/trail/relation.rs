//! How one row of a trail leads to the next.

use crate::run::{Action, Reason};

/// How the row above depends on this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Start,
    Value,
    /// The same, of an object that has been changed since.
    Began,
    Used,
    Changed,
    Item,
    /// The change before, of the same object.
    Earlier,
    Control,
    /// The last choice of a loop's turn before, which let it go round again.
    Again,
    Skipped,
    /// The same, of a name that never had a value.
    Unset,
    Definition,
    NearMiss,
    /// A method that a call would have run, had it been named rightly.
    Unused,
    /// The same name, in a scope that the lookup did not reach.
    Elsewhere,
    /// A function with a line that would set the name.
    Inside,
    /// An exception that an `except` swallowed.
    Caught,
    /// The row stands for many like those around it. Its event is the first of them.
    Fold,
}

impl Relation {
    pub(super) fn of(reason: Reason, from: Action, to: Action) -> Self {
        match (reason, to) {
            (_, Action::Raised) if from == Action::Jumped => Self::Caught,
            (Reason::Contents, Action::Mutated | Action::Stored) => Self::Changed,
            (Reason::Element, Action::Mutated) if from == Action::Mutated => Self::Earlier,
            (Reason::Copy, _) => Self::Value,
            (Reason::Operand | Reason::Contents, _) => Self::Used,
            (Reason::Element, _) => Self::Item,
            (Reason::Control, _) => Self::Control,
            (Reason::Skipped, _) if from == Action::Raised => Self::Unset,
            (Reason::Skipped, _) => Self::Skipped,
            (Reason::Definition, _) => Self::Definition,
            (Reason::NearMiss, _) => Self::NearMiss,
        }
    }

    /// Reads between the row above and this one.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Start | Self::Fold => "",
            Self::Value => "got its value from",
            Self::Began => "started out as",
            Self::Used => "used",
            Self::Changed => "saw a change made by",
            Self::Item => "has an item from",
            Self::Earlier => "followed a change made by",
            Self::Control => "ran because",
            Self::Again => "went on after",
            Self::Skipped => "a line that could change it was skipped by",
            Self::Unset => "a line that sets it was skipped by",
            Self::Definition => "used the definition",
            Self::NearMiss => "is named nearly like",
            Self::Unused => "did not run",
            Self::Elsewhere => "that name exists only elsewhere, in",
            Self::Inside => "a line that sets that name is inside",
            Self::Caught => "caught an error from",
        }
    }

    /// Whether it is about a value, rather than about which code ran.
    pub(crate) fn is_data(self) -> bool {
        !matches!(self, Self::Control | Self::Again | Self::Skipped | Self::Unset | Self::Caught)
    }
}
