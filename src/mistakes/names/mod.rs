//! Names and variables.

mod assignment;
mod imports;
mod scopes;
pub(super) mod shadowing;
mod unknown;
mod variables;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[
    assignment::ENTRIES,
    imports::ENTRIES,
    scopes::ENTRIES,
    shadowing::ENTRIES,
    unknown::ENTRIES,
    variables::ENTRIES,
];
