//! Raising and catching errors.

mod handling;
pub(super) mod hidden;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[handling::ENTRIES, hidden::ENTRIES];
