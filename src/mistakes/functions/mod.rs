//! Functions.

mod calls;
mod recursion;
mod returns;
pub(super) mod signatures;
pub(super) mod starting;
mod waiting;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[
    calls::ENTRIES,
    recursion::ENTRIES,
    returns::ENTRIES,
    signatures::ENTRIES,
    starting::ENTRIES,
    waiting::ENTRIES,
];
