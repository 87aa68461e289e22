//! Conditions.

mod branches;
mod comparisons;
mod guards;
mod texts;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[branches::ENTRIES, comparisons::ENTRIES, texts::ENTRIES, guards::ENTRIES];
