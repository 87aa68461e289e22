//! Brackets and commas.

mod brackets;
mod commas;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[brackets::ENTRIES, commas::ENTRIES];
