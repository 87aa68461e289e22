//! Loops.

mod accumulators;
mod endless;
mod repetition;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[accumulators::ENTRIES, endless::ENTRIES, repetition::ENTRIES];
