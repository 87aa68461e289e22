//! Conditions.

mod branches;
mod comparisons;
mod guards;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[branches::ENTRIES, comparisons::ENTRIES, guards::ENTRIES];
