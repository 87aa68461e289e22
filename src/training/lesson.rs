//! What the learners are given, and what they give back.

use std::hash::{Hash, Hasher};

use crate::blame::features::Table;
use crate::blame::trees::Trees;

/// One program's rows, as a learner sees them.
#[derive(Clone, Copy)]
pub(super) struct Lesson<'a> {
    pub(super) table: &'a Table,
    pub(super) changed: &'a [bool],
    /// Whether each row starts on a line that the fix touched.
    pub(super) on_changed_line: &'a [bool],
    /// An earlier stage's shares of the blame.
    pub(super) before: Option<&'a [f64]>,
    pub(super) weight: f64,
}

impl Hash for Lesson<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.table.cells, self.changed, self.on_changed_line, self.weight.to_bits()).hash(hasher);
        self.before.into_iter().flatten().for_each(|share| share.to_bits().hash(hasher));
    }
}

/// A column that a learner may use.
#[derive(Clone, Copy, Hash)]
pub(super) struct Input {
    pub(super) column: u16,
    pub(super) is_category: bool,
}

/// Trees, and how much each column of the table reduced the loss or impurity.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Grown {
    pub(super) trees: Trees,
    pub(super) gains: Vec<f64>,
}
