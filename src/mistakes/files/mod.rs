//! Files.

mod contents;
mod opening;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[contents::ENTRIES, opening::ENTRIES];
