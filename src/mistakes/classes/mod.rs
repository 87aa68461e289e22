//! Classes.

mod attributes;
mod objects;
mod special_methods;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[attributes::ENTRIES, objects::ENTRIES, special_methods::ENTRIES];
