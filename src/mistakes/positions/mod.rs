//! Positions in a sequence.

mod bounds;
mod indices;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[bounds::ENTRIES, indices::ENTRIES];
