//! Lists, dictionaries and other containers.

mod keys;
mod kinds;
mod levels;
mod lookups;
mod mutation;
mod sharing;
mod unpacking;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[
    keys::ENTRIES,
    kinds::ENTRIES,
    levels::ENTRIES,
    lookups::ENTRIES,
    mutation::ENTRIES,
    sharing::ENTRIES,
    unpacking::ENTRIES,
];
