//! Helpers for wording and for terminal cells. They know nothing of Python or of a run.

pub(crate) mod cells;
pub(crate) mod words;
