//! Functions.

mod calls;
mod recursion;
mod returns;
pub(super) mod signatures;
mod waiting;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic =
    &[calls::ENTRIES, recursion::ENTRIES, returns::ENTRIES, signatures::ENTRIES, waiting::ENTRIES];
